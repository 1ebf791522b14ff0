"""Tending a bleeding PG in the window."""

import pytest

from fato_desk.rules.treatment import Procedure
from fato_desk.wording.journal import sentence


@pytest.fixture
def bleeding(demo):
    """Ilvara is down and bleeding, and Medicare is open on her."""
    demo.select("Ilvara")
    demo.give_effect("Emorragia", vitalita_per_turn="-1")
    demo.damage(13)
    demo.post("Ilvara cade.")
    demo.escape()
    demo.start_tending()
    return demo


def test_a_bleeding_pg_is_tended_by_mouse_and_the_roll_is_corrected_and_undone(bleeding):
    fato, mode, before = bleeding, bleeding.panel.mode, bleeding.snapshot()
    assert (fato.roller, fato.roll_setup.treatment.procedure) == ("Teodrin", Procedure.STOP_BLEEDING)
    assert (fato.headline, mode.at_stake.text()) == (
        "50%",
        "With no PV given back, Ilvara stays down. A failure costs 1 PV.",
    )
    fato.fill(mode.heals, "4")
    fato.click_die(9)
    assert (fato.vitalita("Ilvara"), fato.result_text) == (
        "−2 / 16",
        "Teodrin fails: 1 point of damage to Ilvara",
    )
    fato.click("Correct")
    fato.answer(2)
    assert (fato.vitalita("Ilvara"), "Emorragia" in fato.status("Ilvara")) == ("3 / 16", False)
    assert [each.rpartition(". ")[2] for each in fato.untold] == [
        "Ilvara recupera 4 PV e ora ha 3 PV su 16.",
        "Ilvara non è più sotto l'effetto Emorragia.",
    ]
    assert fato.panel.result.detail.text().endswith("Ilvara now 3")
    assert sentence(fato.space.desk.to_undo.entries[0]).endswith("Vitalità now 3")
    fato.undo()
    assert fato.result_text == "Teodrin fails: 1 point of damage to Ilvara"
    fato.undo()
    assert fato.snapshot() == before


def test_the_next_medic_is_offered_the_same_treatment_after_a_failure(bleeding):
    bleeding.fill(bleeding.panel.mode.heals, "1d4")
    bleeding.click_die(10)
    assert (bleeding.roll_kind, bleeding.roller, bleeding.roll_setup.treatment.heals) == (
        "Medicare",
        "Maelis",
        "1d4",
    )


def test_a_requested_treatment_waits_on_the_medics_row(bleeding):
    bleeding.choose(bleeding.panel.mode.medic, "Maelis")
    bleeding.escape()
    bleeding.ask_for_roll()
    assert "Maelis, Bloccare Emorragia su Ilvara, Test di Destrezza, CD -2: tira 1d10" in bleeding.clipboard
    bleeding.select("Dorrek")
    bleeding.select("Maelis")
    bleeding.enter_die(1)
    assert ("Emorragia" in bleeding.status("Ilvara"), bleeding.status("Maelis").startswith("Waiting")) == (
        False,
        False,
    )


def test_its_tab_shows_only_while_it_is_in_use(bleeding):
    bleeding.click("Test")
    assert [each.text() for each in bleeding.panel.tabs.buttons.values() if each.isVisible()] == [
        "Test",
        "Scontro",
        "Ranged",
    ]


def test_an_undo_brings_back_the_wound_the_medic_and_the_request(bleeding):
    bleeding.choose(bleeding.panel.mode.medic, "Maelis")
    bleeding.escape()
    bleeding.ask_for_roll()
    asked = bleeding.roll_setup
    bleeding.click_die(1)
    assert bleeding.roll_setup.treatment.effect is None
    bleeding.undo()
    assert (bleeding.roller, bleeding.roll_setup) == ("Maelis", asked)


def test_undoing_a_failure_brings_back_its_medic(bleeding):
    bleeding.click_die(10)
    assert bleeding.result_text.startswith("Teodrin fails")
    assert bleeding.notice == "A medic has one action in a turno, so Maelis is next."
    bleeding.undo()
    assert bleeding.roller == "Teodrin"


def test_a_redo_leaves_the_panel_as_the_roll_did(bleeding):
    bleeding.click_die(1)
    as_left = bleeding.roller, bleeding.roll_setup
    bleeding.undo()
    bleeding.redo()
    assert (bleeding.roller, bleeding.roll_setup) == as_left


def test_tending_a_secret_wound_in_public_is_warned_of(bleeding):
    bleeding.select("Dorrek")
    bleeding.give_effect("Veleno", vitalita_per_turn="-1", secret=True)
    bleeding.start_tending()
    bleeding.choose(bleeding.panel.mode.procedure, "Bloccare Emorragia")
    bleeding.click_die(10)
    assert bleeding.esito_warning == "A roll shows that a secret effect is at work on Dorrek."


def test_a_splint_is_not_offered_for_a_bleeding(bleeding):
    mode, wound = bleeding.panel.mode, bleeding.roll_setup.treatment.effect
    bleeding.choose(mode.procedure, "Steccatura")
    assert mode.effect.currentText() == "Ends no effect"
    bleeding.choose(mode.procedure, "Bloccare Emorragia")
    assert bleeding.roll_setup.treatment.effect == wound


def test_the_first_row_can_be_chosen_as_the_patient(bleeding):
    first = bleeding.campaign.at_table()[0]
    bleeding.choose(bleeding.panel.mode.patient, bleeding.panel.mode.patient.itemText(0))
    assert bleeding.roll_setup.opponent == first


def test_a_row_whose_only_wound_is_secret_is_the_patient(bleeding):
    bleeding.select("Teodrin")
    bleeding.give_effect("Veleno", vitalita_per_turn="-1", secret=True)
    bleeding.start_tending()
    assert (bleeding.roll_setup.opponent, bleeding.panel.mode.at_stake.text()) == (
        "teodrin",
        "A success would change nothing. A failure costs 1 PV.",
    )


def test_a_bleeding_comes_before_the_other_effects_on_a_row(bleeding):
    bleeding.select("Maelis")
    bleeding.give_effect("Zoppia", dice=-1)
    bleeding.give_effect("Taglio", vitalita_per_turn="-1")
    assert bleeding.status("Maelis").startswith("Taglio")
