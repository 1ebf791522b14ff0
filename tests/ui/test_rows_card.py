"""The card round the rows says where play stands, and what its buttons will do."""

import pytest
from PySide6.QtWidgets import QAbstractButton, QApplication, QLabel

from fato_desk.campaign.table import giocate
from tests.ui.fato import settle


def test_one_button_moves_play_on_and_says_where_to(demo):
    card, promised, reached = demo.table.rows, [], []
    assert card.progress.text() == "· Scontro · 1 of 7 has acted"
    for _turn in range(6):
        promised.append(card.next.text())
        demo.click(card.next)
        reached.append(demo.turn[1])
    names = ["Brigante 1", "Maelis", "Teodrin", "Brigante A", "Capobanda"]  # Brigante 2 is out cold
    assert promised == [*(f"Next: {name}" for name in names), "Next: turno 4"]
    assert (reached, card.turno.text()) == ([*names, "Dorrek"], "Turno 4")


def test_skipping_to_the_next_turno_says_who_had_not_acted(demo):
    for _turn in range(3):
        demo.next_turn()
    demo.menu(demo.table.rows.title, "Skip to the next turno")
    assert demo.notice.endswith("Turno 4 begins. Teodrin, Brigante A and Capobanda had not acted yet.")
    assert demo.space.notice.property("role") == "note"


def test_resting_says_whom_it_healed(demo):
    demo.menu("More", "Rest the party")
    assert demo.notice == ("Regained by the rest: Dorrek +9 PV, +9 PM; Ilvara +4 PV, +4 PM; Teodrin +2 PM.")
    demo.pause_giocata()
    demo.menu("More", "Rest all 4 PGs")
    assert demo.notice == "Nobody had Vitalità or PM to regain."


def test_effects_and_items_head_the_rest_of_the_commands(demo):
    demo.click("More")
    menu = QApplication.activePopupWidget()
    assert [each.text() for each in menu.actions()[:2]] == ["Effect…", "Items…"]
    menu.close()


@pytest.mark.parametrize("is_paused", [False, True])
def test_a_long_name_pushes_nothing_out_of_a_narrow_card(fato, is_paused):
    fato.launch(demo=True, language="it", size=(640, 500))
    fato.space.desk.run(lambda draft: giocate.edit(draft, draft.live_id, name="La lunga notte & " * 4))
    if is_paused:
        fato.pause_giocata()
    settle()
    card = fato.table.rows
    head = card.title.parentWidget()
    shown = [
        each for kind in (QAbstractButton, QLabel) for each in head.findChildren(kind) if each.isVisible()
    ]
    assert card.add in shown
    for each in shown:
        assert head.rect().contains(each.geometry())
        assert each.width() >= each.minimumSizeHint().width()
        assert not any(each.geometry().intersects(other.geometry()) for other in shown if other is not each)
