"""Tending a bleeding PG in the window."""

import pytest

from fato_desk.rules.treatment import Procedure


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
    assert (fato.headline, fato.odds_sum.partition(" Destrezza")[0]) == (
        "50%",
        "A failure costs 1 PV. With no PV given back, Ilvara stays down.",
    )
    fato.fill(mode.heals, "4")
    fato.click_die(9)
    assert (fato.vitalita("Ilvara"), fato.result_text) == ("−2 / 16", "Failure: 1 point of damage")
    fato.click("Correct")
    fato.answer(2)
    assert (fato.vitalita("Ilvara"), "Emorragia" in fato.status("Ilvara")) == ("3 / 16", False)
    assert [each.rpartition(". ")[2] for each in fato.untold] == [
        "Ilvara recupera 4 PV: Vitalità 3/16.",
        "Tolto a Ilvara l'effetto Emorragia.",
    ]
    fato.undo(2)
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
