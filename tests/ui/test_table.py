from fractions import Fraction

from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLabel, QSlider, QTableView

from tests.ui.fato import LEFT


def test_the_demo_opens_mid_fight_with_a_character_selected(demo):
    assert demo.turn == ("Turno 3 · Scontro", "Ilvara")
    assert (demo.panel.name.text(), demo.headline) == ("Ilvara", "40%")
    assert demo.window.findChild(QTableView, "table_view").model().rowCount() == 8
    assert demo.window.settings.recent == []


def test_everything_moves_with_the_slider(demo):
    slider = demo.window.findChild(QSlider, "cd_slider")
    assert (slider.minimum(), slider.value(), slider.maximum(), slider.live_zone()) == (-10, -2, 10, (-5, 3))
    QTest.mouseClick(slider, LEFT, pos=QPoint(round(slider.x_of(0)), 25))
    panel = demo.panel
    assert (demo.headline, panel.title.text(), slider.chances[1]) == (
        "60%",
        "Succeeds on 1–6",
        Fraction(7, 10),
    )
    assert panel.sum.text().endswith("CD 0: needs less than 7")
    heights = [each.height() for each in panel.chart.areas()]
    assert [round(0.3 * each / max(heights), 1) for each in heights] == [0.1, 0.3, 0.2, 0.3, 0.1]
    assert ["success" in each.face.meaning for each in panel.faces.buttons] == [True] * 6 + [False] * 4


def test_a_cd_beyond_the_slider_can_be_typed_and_one_beyond_20_is_refused(demo):
    slider = demo.window.findChild(QSlider, "cd_slider")
    demo.fill(demo.panel.mode.cd.field, "-15\n")
    assert (slider.value(), demo.headline) == (-15, "10%")
    demo.fill(demo.panel.mode.cd.field, "25\n")
    assert (slider.value(), demo.notice) == (-15, "CD runs from −20 to 20: 25 is outside that.")


def test_a_common_test_picks_its_characteristic(demo):
    demo.choose(demo.panel.mode.task, "Osservare")
    assert demo.panel.sum.text() == "Mira 9, CD −2: needs less than 7"


def test_the_panel_works_on_a_typed_score(demo):
    demo.type("l12\ni9\n")
    assert demo.latest == "Destrezza Test on 12, CD −2: die 9, moderate success (scarto 1)"


def test_the_bonus_resets_after_a_roll_and_the_cd_stays(demo):
    demo.type("b3\n")
    assert demo.headline == "70%"
    demo.click(demo.panel.faces.buttons[6])
    assert "Bonus +3: die 7, moderate success" in demo.latest
    assert demo.headline == "40%"


def test_a_die_of_11_is_refused_outright(demo):
    before = demo.latest
    demo.type("i11\n")
    assert (demo.latest, demo.space.notice.anyway.isVisible()) == (before, False)
    assert "“11” is not a face" in demo.notice


def test_a_typed_die_answers_the_request_whatever_the_slider_did_meanwhile(demo):
    demo.select("Teodrin")
    demo.press("1 Right Right Right")
    demo.type("i3\n")
    assert demo.latest == "Teodrin, Mira Test on 5 (Osservare), CD −1: die 3, moderate success (scarto 1)"


def test_single_keys_sleep_while_text_is_typed(demo):
    before = demo.snapshot()
    demo.type("+ntf dx")
    demo.press("Esc")
    demo.type("dnt")
    assert (demo.page.prompt.amount.text(), demo.snapshot()) == ("nt", before)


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
    demo.press("N")
    assert demo.turn[1] == "Brigante 1"


def test_vitalita_is_typed_over_as_a_correction(demo):
    demo.type("v-3\n")
    assert demo.latest == "Correction for Ilvara: Vitalità from 12 to −3, svenuto"


def test_an_overruling_is_not_on_offer_once_something_else_has_happened(demo):
    demo.select("Brigante 1")
    demo.type("m2\n")
    demo.press("Esc N")
    before = demo.row("Brigante 1")
    demo.press("Ctrl+Return")
    assert (demo.row("Brigante 1"), demo.latest[:12]) == (before, "In the chat:")


def test_a_group_shows_each_chance_and_takes_its_dice_as_they_arrive(demo):
    demo.select("Dorrek", "Ilvara", "Maelis")
    assert [str(each.chance) for each in demo.panel.members.members] == ["1/5", "2/5", "3/10"]
    assert demo.headline == "2.4%"
    demo.fill(demo.panel.mode.least, "1\n")
    assert demo.headline == "66.4%"
    demo.press("Q")
    for name, die in (("Maelis", 2), ("Dorrek", 9), ("Ilvara", 4)):
        demo.select(name)
        demo.type(f"i{die}\n")
    assert demo.latest == "Group Destrezza Test: 2 of 3 pass (Maelis and Ilvara)"
    demo.press("K")
    assert demo.clipboard.endswith("| Test di Destrezza di gruppo: ne riescono 2 su 3 (Maelis e Ilvara).")


def test_a_shot_shows_its_penalties_and_leads_to_damage(demo):
    demo.press("Shift+S O 1")
    assert demo.panel.mode.ticks["into_melee"].isChecked()  # it is fighting Dorrek
    demo.press("4 1")
    assert (demo.headline, demo.panel.sum.text().split(". ")[1]) == (
        "50%",
        "Mira 9, moving −4: needs 5 or less",
    )
    demo.will_roll(2)
    demo.type("i5\n")
    assert demo.row("Brigante 1")[0] == "4 / 14"


def test_another_pg_makes_the_roll_opposed(demo):
    demo.select("Dorrek")
    demo.press("S 4")
    assert demo.headline == "66.3%"
    demo.choose(demo.panel.mode.opponent, "Ilvara")
    assert demo.panel.title.text() == "Ties 25.6% · loses 27.2%"


def test_an_action_that_the_pm_cannot_pay_for_says_so(demo):
    demo.type("m16\n")
    demo.press("A 4 Return")
    assert "Fendente (example) (2 PM, but only 1 left)" in demo.panel.mode.actions_field.toolTip()


def test_energia_shows_for_a_psionico_alone_and_warns(demo):
    demo.press("P")
    assert "not a Psionico" in demo.notice
    demo.select("Maelis")
    demo.type("p9\n")
    assert "risks losing control" in demo.notice
    assert demo.row("Maelis")[2].startswith("Psionica 0/10: control at risk · ")


def test_a_paused_giocata_resumes_as_it_was(demo):
    demo.press("Ctrl+P Shift+R")
    assert (demo.order, demo.row("Dorrek")[0]) == (["Dorrek", "Ilvara", "Maelis", "Teodrin"], "18 / 18")
    demo.press("Ctrl+R")
    demo.click("Everyone as then")
    demo.press("Return")
    assert (demo.turn, demo.row("Dorrek")[0]) == (("Turno 3 · Scontro", "Ilvara"), "9 / 18")


def test_closing_pays_pe_and_copies_a_note(demo):
    demo.menu("Giocata", "Close the giocata")
    demo.type("3\tBella parata\n")
    assert demo.campaign.balance("dorrek") == 3
    assert demo.clipboard.endswith("Dorrek +3 PE: Bella parata | Ilvara +5 PE | Maelis +5 PE | Teodrin +5 PE")


def test_an_opposed_roll_takes_each_sides_dice_as_they_arrive_and_stays_opposed(demo):
    demo.press("S")
    demo.choose(demo.panel.mode.opponent, "Maelis")
    demo.press("Q Up Down")
    demo.type("i7 8 1 1\n")
    demo.press("Up Down")
    assert demo.panel.title.text() == "Now the dice of Maelis"
    demo.type("i7 8 2 2\nk")
    assert demo.clipboard.endswith(
        "(7, 8, 1, 1) contro 4 dadi (7, 8, 2, 2): 2 successi contro 2, pareggio, decide il Fato."
    )
    assert (demo.panel.roll_button.text(), demo.row("Ilvara")[2].startswith("→ Maelis · Tonico")) == (
        "Roll 4d10 + 4d10",
        True,
    )


def test_a_new_png_is_offered_in_the_singular(demo):
    demo.type("+2 Orchi\n+2 Guardie\n")
    assert demo.order[8:] == ["Orco 1", "Orco 2", "Guardia 1", "Guardia 2"]


def test_the_panel_says_beforehand_what_a_rule_forbids(demo):
    demo.select("Brigante 2")
    assert demo.panel.objection.text() == "Brigante 2 is svenuto, and cannot act."


def test_damage_says_whose_forza_it_used(demo):
    demo.select("Brigante 1")
    demo.will_roll(1)
    demo.type("d1d6+for\n")
    assert demo.latest == "Brigante 1 takes 5 damage (1d6+FOR: die 1, Ilvara's Forza 4): Vitalità from 6 to 1"


def test_closing_says_what_it_would_leave_behind(demo):
    demo.menu("Giocata", "Close the giocata")
    assert (
        demo.form.unfinished.text()
        == "Closing leaves behind 1 post not sent, 1 roll asked for and 3 lines not yet told."
    )
    demo.press("Return Ctrl+G")
    assert any("left unsent stays" in each.text() for each in demo.form.findChildren(QLabel))


def test_with_foes_at_the_table_the_scontro_is_one_click_away(demo):
    demo.press("Ctrl+E")
    assert demo.page.outlook.accessibleName().startswith("Start the Scontro")
    demo.click(demo.page.outlook)
    demo.wait_for_forecasts()
    assert demo.campaign.live.scontro and demo.page.outlook.accessibleName().startswith("From here")
    demo.press("Ctrl+G Return")
    assert (demo.page.outlook.isVisible(), demo.panel.result.rolls) == (False, [])


def test_the_demo_offers_things_to_try_and_each_arrives_set_up(demo):
    def tried(text):
        demo.menu(demo.space.bar.demo, text)
        return demo.space.page_name

    assert (tried("See how deadly"), demo.page.fight.isVisible()) == ("prep", True)
    assert (tried("Settle an attack"), demo.panel.chart.bars[-1].caption[:20]) == (
        "table",
        "Brigante 1 goes down",
    )
    assert (tried("Forecast a whole"), demo.page.whole_quest.isVisible()) == ("prep", True)
    assert (tried("Play a prepared"), demo.panel.mode.setup.prepared) == ("table", "swim")
    assert (tried("Open a sheet"), tried("Read the evening")) == ("characters", "journal")
    assert (tried("Write the Esito"), demo.esito.editor.hasFocus()) == ("table", True)


def test_a_scenes_test_does_not_outlive_its_giocata(demo):
    demo.menu(demo.space.bar.demo, "Play a prepared")
    demo.press("Ctrl+P Home")
    before = demo.row("Dorrek")
    demo.type("i10\n")
    assert (demo.panel.mode.setup.prepared, demo.row("Dorrek")) == (None, before)
