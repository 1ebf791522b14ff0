from fractions import Fraction

from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLabel, QSlider, QTableView

from tests.ui.fato import LEFT


def test_the_demo_opens_mid_fight_with_a_character_selected(demo):
    assert demo.turn == ("Turno 3 · Scontro", "Ilvara")
    assert (demo.roller, demo.headline) == ("Ilvara", "40%")
    assert demo.window.findChild(QTableView, "table_view").model().rowCount() == 8
    assert demo.window.settings.recent == []


def test_everything_moves_with_the_slider(demo):
    slider = demo.window.findChild(QSlider, "cd_slider")
    assert (slider.minimum(), slider.value(), slider.maximum(), slider.live_zone()) == (-10, -2, 10, (-5, 3))
    QTest.mouseClick(slider, LEFT, pos=QPoint(round(slider.x_of(0)), 25))
    assert (demo.headline, demo.odds_title, slider.chances[1]) == (
        "60%",
        "succeeds on 1–6",
        Fraction(7, 10),
    )
    assert demo.odds_sum.endswith("CD 0: needs less than 7")
    assert list(demo.outcomes.values()) == ["1", "2 3 4", "5 6", "7 8 9", "10"]


def test_a_cd_beyond_the_slider_can_be_typed_and_one_beyond_20_is_refused(demo):
    slider = demo.window.findChild(QSlider, "cd_slider")
    demo.enter_cd(-15)
    assert (slider.value(), demo.headline) == (-15, "10%")
    demo.enter_cd(25)
    assert (slider.value(), demo.notice) == (-15, "CD runs from −20 to 20: 25 is outside that.")


def test_a_common_test_picks_its_characteristic(demo):
    demo.choose_common_test("Osservare")
    assert demo.odds_sum == "Mira 9, CD −2: needs less than 7"


def test_the_panel_works_on_a_typed_score(demo):
    demo.enter_score(12)
    demo.enter_die(9)
    assert demo.latest == "Destrezza Test on 12, CD −2: die 9, moderate success (scarto 1)"


def test_the_bonus_resets_after_a_roll_and_the_cd_stays(demo):
    demo.enter_bonus(3)
    assert demo.headline == "70%"
    demo.click_die(7)
    assert "Bonus +3: die 7, moderate success" in demo.latest
    assert demo.headline == "40%"


def test_a_die_of_11_is_refused_outright(demo):
    before = demo.latest
    demo.enter_die(11)
    assert (demo.latest, demo.space.notice.anyway.isVisible()) == (before, False)
    assert "“11” is not a face" in demo.notice


def test_a_typed_die_answers_the_request_whatever_the_slider_did_meanwhile(demo):
    demo.select("Teodrin")
    demo.choose_characteristic("forza")
    demo.raise_cd(3)
    demo.enter_die(3)
    assert demo.latest == "Teodrin, Mira Test on 5 (Osservare), CD −1: die 3, moderate success (scarto 1)"


def test_single_keys_sleep_while_text_is_typed(demo):
    before = demo.snapshot()
    demo.ask_who_joins()
    demo.type("ntf dx")  # on the rows: next turn, roll, end turno, damage, has acted
    demo.escape()
    demo.start_damage("nt")
    assert (demo.amount_typed, demo.snapshot()) == ("nt", before)


def test_a_row_is_dragged_and_given_the_turn_with_the_mouse(demo):
    view = demo.page.view
    start, end = (view.visualRect(demo.cell(name)) for name in ("Teodrin", "Dorrek"))
    QTest.mousePress(view.viewport(), LEFT, pos=start.center())
    QTest.mouseMove(view.viewport(), QPoint(80, end.top() + 2))
    QTest.mouseRelease(view.viewport(), LEFT, pos=QPoint(80, end.top() + 2))
    assert (demo.order[:3], demo.turn[1]) == (["Teodrin", "Dorrek", "Ilvara"], "Ilvara")
    QTest.mouseClick(view.viewport(), LEFT, pos=QPoint(10, end.center().y()))
    assert demo.turn[1] == "Teodrin"
    demo.select("Ilvara", column=4)
    demo.next_turn()
    assert demo.turn[1] == "Brigante 1"


def test_vitalita_is_typed_over_as_a_correction(demo):
    demo.type_over_vitalita("-3")
    assert demo.latest == "Correction for Ilvara: Vitalità from 12 to −3, svenuto"


def test_an_overruling_is_not_on_offer_once_something_else_has_happened(demo):
    demo.select("Brigante 1")
    demo.spend_pm(2)
    demo.escape()
    demo.next_turn()
    before = demo.row("Brigante 1")
    demo.overrule()
    assert (demo.row("Brigante 1"), demo.latest[:12]) == (before, "In the chat:")


def test_a_group_shows_each_chance_and_takes_its_dice_as_they_arrive(demo):
    demo.select("Dorrek", "Ilvara", "Maelis")
    assert [str(each) for each in demo.group_chances] == ["1/5", "2/5", "3/10"]
    assert demo.headline == "2.4%"
    demo.enter_how_many_must_pass(1)
    assert demo.headline == "66.4%"
    demo.ask_for_roll()
    for name, die in (("Maelis", 2), ("Dorrek", 9), ("Ilvara", 4)):
        demo.select(name)
        demo.enter_die(die)
    assert demo.latest == "Group Destrezza Test: 2 of 3 pass (Maelis and Ilvara)"
    demo.copy_roll()
    assert demo.clipboard.endswith("| Test di Destrezza di gruppo: ne riescono 2 su 3 (Maelis e Ilvara).")


def test_a_shot_shows_its_penalties_and_leads_to_damage(demo):
    demo.switch_roll_to("ranged")
    demo.choose_opponent("Brigante 1")
    assert demo.is_hindered_by("into_melee")  # it is fighting Dorrek
    demo.toggle_hindrance("into_melee")
    demo.toggle_hindrance("moving")
    assert (demo.headline, demo.odds_sum) == (
        "50%",
        "Mira 9, moving −4: needs 5 or less",
    )
    demo.will_roll(2)
    demo.enter_die(5)
    assert demo.vitalita("Brigante 1") == "4 / 14"


def test_another_pg_makes_the_roll_opposed(demo):
    demo.select("Dorrek")
    demo.switch_roll_to("Scontro")
    demo.take_suggested_action("Affondo")
    assert demo.headline == "66.3%"
    demo.choose_opponent_by_arrows("Ilvara")
    assert (demo.outcomes["Tie"], demo.outcomes["Misses"]) == ("25.6%", "27.2%")


def test_an_action_that_the_pm_cannot_pay_for_says_so(demo):
    demo.spend_pm(16)
    demo.tick_actions("Fendente")
    assert "Fendente (example) (2 PM, but only 1 left)" in demo.actions_taken


def test_energia_shows_for_a_psionico_alone_and_warns(demo):
    demo.start_spending_energia()
    assert "not a Psionico" in demo.notice
    demo.select("Maelis")
    demo.spend_energia(9)
    assert "risks losing control" in demo.notice
    assert demo.status("Maelis").startswith("Psionica 0/10: control at risk · ")


def test_a_paused_giocata_resumes_as_it_was(demo):
    demo.pause_giocata()
    demo.rest_party()
    assert (demo.order, demo.vitalita("Dorrek")) == (["Dorrek", "Ilvara", "Maelis", "Teodrin"], "18 / 18")
    demo.resume_giocata()
    demo.click("Everyone as then")
    demo.confirm()
    assert (demo.turn, demo.vitalita("Dorrek")) == (("Turno 3 · Scontro", "Ilvara"), "9 / 18")


def test_closing_pays_pe_and_copies_a_note(demo):
    demo.menu("Giocata", "Close the giocata")
    demo.award_pe(3, "Bella parata")
    assert demo.campaign.ledger("dorrek")[-1].amount == 3
    assert demo.clipboard.startswith(
        "Giocata «Ambush at the ford (example)», " + f"{demo.campaign.giocate_by_day()[-1].day:%d/%m/%Y}, con"
    )
    assert "| Dorrek +3 PE: The wolves' pass (example), Bella parata | Ilvara +5 PE:" in demo.clipboard


def test_an_opposed_roll_takes_each_sides_dice_as_they_arrive_and_stays_opposed(demo):
    demo.switch_roll_to("Scontro")
    demo.choose_opponent_by_arrows("Maelis")
    demo.ask_for_roll()
    demo.leave_row_and_return()
    demo.enter_dice(7, 8, 1, 1)
    demo.leave_row_and_return()
    assert demo.odds_title == "Now the dice of Maelis"
    demo.enter_dice(7, 8, 2, 2)
    demo.copy_roll()
    assert demo.clipboard.endswith("decide il Fato (2 successi contro 2: 7, 8, 1, 1 contro 7, 8, 2, 2).")
    assert (demo.roll_label, demo.status("Ilvara").startswith("against Maelis · Tonico")) == (
        "Roll 4d10 + 4d10",
        True,
    )


def test_a_new_png_is_offered_in_the_singular(demo):
    demo.add_foes("2 Orchi")
    demo.add_foes("2 Guardie")
    assert demo.order[8:] == ["Orco 1", "Orco 2", "Guardia 1", "Guardia 2"]


def test_the_panel_says_beforehand_what_a_rule_forbids(demo):
    demo.select("Brigante 2")
    assert demo.objection == "Brigante 2 is svenuto, and cannot act."


def test_damage_says_whose_forza_it_used(demo):
    demo.select("Brigante 1")
    demo.will_roll(1)
    demo.damage("1d6+for")
    assert demo.latest == "Brigante 1 takes 5 damage (1d6+FOR: die 1, Ilvara's Forza 4): Vitalità from 6 to 1"


def test_closing_says_what_it_would_leave_behind(demo):
    demo.menu("Giocata", "Close the giocata")
    assert (
        demo.form.unfinished.text()
        == "Closing leaves behind 1 post not sent, 1 roll asked for and 3 lines not yet told."
    )
    demo.confirm()
    demo.ask_for_new_giocata()
    assert any("left unsent stays" in each.text() for each in demo.form.findChildren(QLabel))


def test_with_foes_at_the_table_the_scontro_is_one_click_away(demo):
    demo.end_scontro()
    assert demo.outlook_text.startswith("Start the Scontro")
    demo.click(demo.page.outlook)
    demo.wait_for_forecasts()
    assert demo.campaign.live.scontro and demo.outlook_text.startswith("From here")
    demo.start_giocata()
    assert (demo.page.outlook.isVisible(), demo.result_rolls) == (False, [])


def test_the_demo_offers_things_to_try_and_each_arrives_set_up(demo):
    def tried(text):
        demo.menu(demo.space.bar.demo, text)
        return demo.space.page_name

    assert (tried("See how deadly"), demo.page.fight.isVisible()) == ("prep", True)
    assert (tried("Settle an attack"), demo.roll_title) == ("table", "Dorrek attacks Brigante 1")
    assert (tried("Forecast a whole"), demo.page.whole_quest.isVisible()) == ("prep", True)
    assert (tried("Play a prepared"), demo.roll_setup.prepared) == ("table", "swim")
    assert (tried("Open a sheet"), tried("Read the evening")) == ("characters", "journal")
    assert (tried("Write the Esito"), demo.is_writing_esito) == ("table", True)


def test_a_scenes_test_does_not_outlive_its_giocata(demo):
    demo.menu(demo.space.bar.demo, "Play a prepared")
    demo.pause_giocata()
    demo.select_first_row()
    before = demo.row("Dorrek")
    demo.enter_die(10)
    assert (demo.roll_setup.prepared, demo.row("Dorrek")) == (None, before)
