"""The sheet, by mouse and typing alone."""

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QLabel

from fato_desk.rules.character import Gender


@pytest.fixture
def blank(fato):
    """An empty campaign, on its first new sheet."""
    fato.launch()
    fato.window.create_campaign("Prova")
    fato.click("Characters")
    return fato


@pytest.fixture
def dorrek(demo):
    demo.click("Characters")
    demo.pick(demo.page.list, "Dorrek")
    return demo


def write(fato, **values):
    for name, value in values.items():
        fato.fill(fato.page.sheet.form.fields[name], str(value))


def roster(fato):
    return {each.name: each.scores.forza for each in fato.campaign.roster()}


def held(of):
    return [each.name for each in of.held]


def test_three_pgs_are_entered_whichever_button_follows_each(blank):
    for name, forza, button in (
        ("Aldo", 7, "Create"),
        ("Niva", 4, "New PG"),
        ("Orsolo", 9, "Go to the table"),
    ):
        write(blank, name=name, forza=forza)
        blank.click(button)
    assert (roster(blank), blank.space.page_name) == ({"Aldo": 7, "Niva": 4, "Orsolo": 9}, "table")


@pytest.mark.parametrize("by_key", [True, False])
def test_closing_a_new_sheet_creates_nobody_and_it_is_all_there_next_time(dorrek, by_key):
    before, sheet = roster(dorrek), dorrek.page.sheet
    dorrek.click("New PG")
    write(dorrek, name="Orsola", forza=8)
    dorrek.choose(sheet.form.fields["gender"], "Fem")
    dorrek.escape() if by_key else dorrek.click(sheet.close_button)
    assert sheet.name.text() == "Dorrek"
    dorrek.click("Table")
    dorrek.click("Characters")
    assert roster(dorrek) == before
    dorrek.click("New PG")
    dorrek.click("Create")
    assert (roster(dorrek)["Orsola"], dorrek.sheet("Orsola").character.gender) == (8, list(Gender)[1])
    assert (sheet.name.text(), sheet.form.read("gender"), sheet.has_unfinished()) == ("", None, False)


def test_a_first_sheet_that_was_closed_is_not_created_by_leaving_the_page(blank):
    write(blank, name="Aldo")
    blank.escape()
    blank.click("Table")
    blank.restart()
    blank.click("Characters")
    assert (roster(blank), blank.page.sheet.name.text()) == ({}, "Aldo")


def test_a_sheet_with_no_name_or_a_bad_score_creates_nobody(blank):
    write(blank, forza=7)
    blank.click("Table")
    blank.click("Characters")
    write(blank, name="Aldo", mira=55)
    blank.click("Table")
    assert (roster(blank), blank.notice.startswith("The sheet is not created.")) == ({}, True)


def test_the_large_figure_is_the_present_score_and_the_base_is_edited_below_it(dorrek):
    forza, mira = (dorrek.page.sheet.scores[each] for each in ("forza", "mira"))
    assert (forza.now.text(), forza.field.text(), mira.now.isVisible()) == ("7", "8", False)
    assert forza.now.font().pixelSize() == mira.field.font().pixelSize() > forza.field.font().pixelSize()
    assert forza.now.mapTo(forza, QPoint()).y() < forza.field.y()
    write(dorrek, forza=10)
    assert forza.now.text() == "9"


def test_each_thing_is_on_the_sheet_once(dorrek):
    shown = [each.text() for each in dorrek.page.findChildren(QLabel) if each.isVisible()]
    holdings = dorrek.page.sheet.holdings
    names = [name for each in (holdings.abilities, holdings.items, holdings.effects) for name in held(each)]
    assert "Spada (example)" in names
    assert {shown.count(name) for name in names} == {1}


def test_each_list_has_its_own_plus_and_a_line_can_be_taken_off(dorrek):
    holdings = dorrek.page.sheet.holdings
    dorrek.click(holdings.abilities.add)
    dorrek.pick(dorrek.form.list, "Tempra")
    dorrek.click("Already has it")
    dorrek.click(holdings.effects.add)
    dorrek.type("Zoppo")
    dorrek.click("Apply")
    dorrek.click(holdings.items.add)
    dorrek.type("Corda\n")
    dorrek.click("Done")
    assert ("Tempra (example)" in held(holdings.abilities), held(holdings.items)[-1]) == (True, "Corda")
    dorrek.click(holdings.effects.buttons[held(holdings.effects).index("Zoppo")])
    assert "Zoppo" not in held(holdings.effects)
    dorrek.undo()
    assert "Zoppo" in held(holdings.effects)


def test_a_form_does_not_stay_open_over_another_characters_sheet(dorrek):
    dorrek.click(dorrek.page.sheet.holdings.abilities.add)
    form = dorrek.form
    hidden = []
    form.destroyed.connect(lambda: hidden.append(True))
    dorrek.pick(dorrek.page.list, "Ilvara")
    assert hidden
