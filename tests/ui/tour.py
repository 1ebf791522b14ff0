"""Every page, view and form of the demo, one after the other."""

from PySide6.QtTest import QTest

from fato_desk.campaign.model.draft import Draft
from fato_desk.campaign.roster import characters
from fato_desk.campaign.story import memos
from fato_desk.exchange.handover import trama_file
from fato_desk.ui.destinations import ToPrep, ToTrame
from fato_desk.ui.forms.memos import MemoForm
from fato_desk.ui.forms.reports import StaffReportForm
from fato_desk.ui.pages.trame.filing import FilingForm
from fato_desk.ui.pages.trame.handing_over import ReceivingForm, SendingForm
from fato_desk.ui.shell.pages import NAMES as PAGES
from fato_desk.ui.widgets.adaptive import Panes
from fato_desk.ui.widgets.buttons import Segments, lines_of
from fato_desk.wording.language import _
from tests.documents import MILL
from tests.samples import LOG_HTML, PARTY, as_lines
from tests.ui.fato import settle

_BY_NAME = (
    "Resoconto…",
    "Name, trama, place and date…",
    "Close the giocata and give PE…",
    "Backups…",
    "Count the actions, or record a training…",
    "See it as the chat will get it",
)


def _each_state_of_the_table(fato):
    fato.switch_roll_to("Scontro")
    yield "melee"
    for move in ("parry", "dodge"):
        fato.choose_move(move)
        yield move
    fato.switch_roll_to("ranged")
    yield "a shot"
    fato.switch_roll_to("Test")
    fato.select_next_waiting()
    yield "a roll that was asked for"
    fato.select_everyone()
    yield "a group"
    fato.start_typed_score()
    yield "a typed score"
    fato.escape()
    fato.select_first_row()
    fato.start_damage()
    yield "damage"
    fato.escape()
    fato.start_correction()
    yield "a correction"
    fato.escape()
    fato.start_note()
    yield "a note"
    fato.escape()
    fato.next_side_tab()
    yield "the next tab"
    fato.next_side_tab()
    yield "the tab after that"
    fato.escape()
    yield "the rows again"
    fato.paste("", LOG_HTML)
    yield "a pasted log"
    fato.undo()
    fato.escape()


def _each_form_with_a_key(fato):
    def cover_the_last_row():
        fato.select_last_row()
        fato.ask_for_cover()

    for open_form in (
        fato.start_effect,
        fato.ask_who_joins,
        cover_the_last_row,
        fato.ask_for_new_giocata,
        fato.open_search,
        fato.show_keys,
        fato.open_preferences,
        fato.forecast_scontro,
    ):
        open_form()
        yield open_form.__name__
        fato.escape()


def _each_tab(page, name, seen):
    for tabs in page.findChildren(Segments):
        if tabs.isVisible() and tabs not in seen:
            for button in [each for each in tabs.buttons.values() if each.isVisible()]:
                button.click()
                settle()
                yield f"{name}: {button.text()}"
                yield from _each_tab(page, name, {*seen, tabs, *_shown(page, tabs)})


def _shown(page, tabs):
    """Tabs that do not depend on these need no second visit."""
    nested = isinstance(tabs.parent(), Panes)
    return set() if nested else set(page.findChildren(Segments))


def _each_place_of_the_table(fato):
    yield "table"
    for state in _each_state_of_the_table(fato):
        yield f"table: {state}"
    for form in _each_form_with_a_key(fato):
        yield f"form: {form}"
    for text in _BY_NAME:
        next(line for line in lines_of(fato.space.menu()) if line.text == _(text)).run()
        settle()
        yield f"form: {text}"
        fato.form.dismiss()


def _a_trama_in_conflict(fato):
    draft = Draft(fato.campaign)
    characters.edit(draft, "dorrek", "damage", "2d6")
    characters.edit(draft, "berta", "name", "Berta")
    return trama_file.read(trama_file.send(draft, "sale", fato.space.desk.journal.of_giocata), "")


def tour_of(fato, name):
    """Yields the name of each place on that page once the window shows it."""
    fato.space.show_page(name)
    settle()
    if name == "table":
        yield from _each_place_of_the_table(fato)
        return
    if name == "prep":
        for part in ("passo", "guado", "agguato"):
            fato.page.reveal(ToPrep(part))
            fato.wait_for_forecasts()
            yield f"prep: {part}"
            yield from _each_tab(fato.page, f"prep: {part}", set())
        fato.page.bring(scene := fato.page.scene)
        for part in ("spot", "brigante", "loot", "won"):
            scene.opened.set(part)
            QTest.qWait(1)
            yield f"prep: editing {part}"
        fato.page.bring(fight := fato.page.fight)
        for name, show in (("risk", fight.choose_risk), ("details", fight.show_details)):
            show()
            fato.wait_for_forecasts()
            yield f"prep: {name}"
        for name in ("a document", "the same document"):
            fato.page.map.setFocus()
            fato.paste(MILL)
            yield f"form: {name}"
            fato.form.accept()
        return
    if name == "trame":
        for topic in ("cervo", "gilda", None, "sale"):
            fato.page.reveal(ToTrame(topic, pending=not topic))
            settle()
            yield f"trame: {topic}"
            yield from _each_tab(fato.page, f"trame: {topic}", set())
        for open_form in (
            lambda: FilingForm(fato.page, "sale"),
            lambda: MemoForm(fato.page, memos.open_threads(fato.campaign)[0].id),
            lambda: StaffReportForm(fato.page, "sale"),
            lambda: SendingForm(fato.page, "sale"),
            lambda: ReceivingForm(fato.page, _a_trama_in_conflict(fato)),
        ):
            form = open_form()
            settle()
            yield f"form: {type(form).__name__}"
            form.dismiss()
        return
    QTest.qWait(1)
    yield name
    yield from _each_tab(fato.page, name, set())
    if name == "characters":
        fato.paste(as_lines(PARTY, "\t"))
        yield "form: import"
        fato.escape()
        fato.paste("Nome;PG;For;Des;Res;Mir;Per;Int\nMarco;Aldo;7;5;6;4;5;6")
        yield "form: import, asking"
        fato.escape()


def tour(fato):
    for name in PAGES:
        yield from tour_of(fato, name)
