"""Three evenings of one story, and the Trame page."""

from datetime import date, timedelta

from msgspec.structs import replace
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from fato_desk.campaign.model.events import LineCopied, Posted
from fato_desk.campaign.model.quest_records import Quest
from fato_desk.campaign.model.records import Giocata
from fato_desk.campaign.model.story_records import Faction, Memo, Place
from fato_desk.campaign.story import memos
from fato_desk.campaign.table import giocate
from fato_desk.ui.destinations import ToCharacters, ToPrep
from fato_desk.ui.forms.memos import MemoForm
from tests.ui.fato import LEFT, settle


def start_evening(fato, name, cast, place):
    fato.open_page("trame")
    fato.click("New giocata")
    form = fato.form
    for field, text in ((form.name, name), (form.picker.typed, cast), (form.where.place, place)):
        fato.fill(field, text)
    fato.click("Start")


def close_evening(fato, pe):
    fato.escape()
    fato.table.commands.close.trigger()
    fato.fill(fato.form.for_all, str(pe))
    fato.confirm()
    fato.restart()


def grid_of(fato):
    model = fato.page.people.grid.knowledge
    return {
        model.headerData(row, Qt.Orientation.Vertical): [
            pg.name
            for column, pg in enumerate(model.pgs)
            if "has known" in model.data(model.index(row, column), Qt.ItemDataRole.AccessibleTextRole)
        ]
        for row in range(model.rowCount())
    }


def test_three_evenings_of_one_story_with_a_changing_cast(fato, game):
    game.file.close()
    fato.launch(game.file.path)
    fato.open_page("trame")
    fato.click("New trama")
    fato.type("Il sale\nCorvin Ashe taglia il sale.")
    for clue in ("Il sale è avvelenato", "Berta tiene due registri"):
        fato.fill(fato.page.topic.note.text, clue)
        fato.click("Clue")
        fato.click("Add the note")

    start_evening(fato, "Cena", "Dorrek, Ilvara", "Locanda del Cervo")
    fato.add_foes("Corvin Ashe", cover="il mercante grigio")
    fato.click_link(fato.table.standing.text, "to all")
    assert fato.post("Un uomo siede.") == "Un uomo siede. | Dorrek e Ilvara scoprono: Il sale è avvelenato."
    fato.click_link(fato.table.standing.text, "Ilvara")
    fato.send_esito()
    assert fato.clipboard.startswith("@Ilvara") and "due registri" in fato.clipboard
    fato.escape()
    fato.write_note("Rispondere a Ilvara", open_thread=True)
    fato.paste_chat("21:04 Ilvara [Cervo] Annusa il sale.")
    fato.select("Dorrek")
    fato.damage(5)
    close_evening(fato, 3)

    start_evening(fato, "Guado", "Dorrek, Teodrin", "Guado del Tarn")
    briefing = fato.table.standing.text.toPlainText()
    assert "Dorrek, Vitalità 13/18 · last wound today" in briefing and "New to it: Teodrin." in briefing
    fato.click_link(fato.table.standing.text, "Give a rest")
    fato.click_link(fato.table.standing.text, "Edit, or set")
    fato.click("Due on")
    fato.form.due.setDate(date.today() - timedelta(2))
    fato.click("Done")
    fato.add_foes("Corvin Ashe")
    fato.copy_summary()
    assert "il mercante grigio" in fato.clipboard
    fato.post("Rieccolo.")
    close_evening(fato, 2)

    assert fato.notice.startswith("1 thread is due: Rispondere a Ilvara.")
    start_evening(fato, "Tana", "Dorrek, Ilvara", "Tana")
    fato.click_link(fato.table.standing.text, "Put a recap")
    assert fato.esito_text.endswith(
        "Avete incontrato il mercante grigio. Sapete questo: Il sale è avvelenato."
    )
    fato.send_esito()
    fato.click("Trame")
    met = [line.split(" · ")[::2] for line in fato.page.people.met.toPlainText().splitlines()[1:]]
    assert met == [["Dorrek, Teodrin", "Guado del Tarn"], ["Dorrek, Ilvara", "Locanda del Cervo"]]
    assert grid_of(fato) == {
        "Il sale è avvelenato": ["Dorrek", "Ilvara"],
        "Berta tiene due registri": ["Ilvara"],
        "Il mercante grigio is Corvin Ashe": [],
    }
    fato.pick(fato.page.list, "Pending")
    pending = fato.page.pending.toPlainText()
    assert all(
        each in pending for each in ("2 days overdue", "Dorrek +3, Ilvara +3 PE", "Dorrek +2, Teodrin +2 PE")
    )
    sent = [
        each.event.text
        for each in fato.space.desk.journal.everything()
        if isinstance(each.event, Posted | LineCopied)
    ]
    assert len(sent) == 5 and not any("Corvin" in each or "Ashe" in each for each in sent)


def test_a_click_on_the_grid_says_who_knows_and_a_name_compares_two(demo):
    demo.open_page("trame")
    grid = demo.page.people.grid
    QTest.mouseClick(grid.viewport(), LEFT, pos=grid.visualRect(grid.knowledge.index(1, 2)).center())
    assert grid_of(demo)["Berta keeps two ledgers"] == ["Ilvara", "Maelis"]
    demo.undo()
    header = grid.horizontalHeader()
    QTest.mouseClick(
        header.viewport(), LEFT, pos=grid.visualRect(grid.knowledge.index(0, 1)).topLeft() + QPoint(9, 9)
    )
    settle()
    demo.click_in_list("Dorrek")
    assert grid_of(demo) == {"Berta keeps two ledgers": ["Ilvara"]}


def test_pe_are_copied_again_and_marked_as_reported_from_the_trama(demo):
    demo.open_page("trame")
    text = demo.page.topic.so_far
    demo.click_link(text, "Copy the note")
    assert demo.clipboard.endswith("| Dorrek +2 PE | Ilvara +2 PE | Maelis +2 PE")
    demo.click_link(text, "✓ Mark as reported")
    assert "PE to report" not in text.toPlainText()


def test_a_click_on_a_clock_moves_it_and_a_full_one_is_due(demo):
    demo.open_page("trame")
    demo.click_link(demo.page.topic.so_far, "○", -1)
    assert "●●●●●●  its clock is full" in demo.page.topic.so_far.toPlainText()


def test_one_key_makes_a_selected_name_a_faction_that_links_at_once(demo):
    demo.write_esito(" Arriva la Mano Nera")
    demo.press("Ctrl+Shift+Left Ctrl+Shift+Left Ctrl+L")
    demo.click_in_list("A new faction")
    assert "Mano Nera" in [each.name for each in demo.campaign.all(Faction)]
    demo.send_esito()
    demo.search("mano nera")
    demo.page.appearances.read_posts()
    assert "ONLY MENTIONED IN THE CHAT\nAmbush at the ford" in demo.page.appearances.toPlainText()


def test_old_giocate_and_quests_are_filed_by_ticks(demo):
    demo.open_page("trame")
    demo.click_link(demo.page.topic.so_far, "Choose its")
    ticks = demo.form.list
    QTest.mouseClick(ticks.viewport(), LEFT, pos=ticks.visualItemRect(ticks.item(0)).center())
    demo.click("Apply")
    assert (demo.campaign.get(Quest, "passo").trama, {each.trama for each in demo.campaign.all(Giocata)}) == (
        None,
        {"sale"},
    )


def test_a_pngs_sheet_leads_with_whom_it_met_and_sets_its_cover(demo):
    demo.space.go_to(ToCharacters("berta"))
    part = demo.page.sheet.story
    assert part.met.toPlainText().startswith("Has met Dorrek, Ilvara, Maelis · ")
    demo.enter(part.cover, "la vedova")
    demo.open_page("table")
    demo.add_foes("Donna Berta")
    assert "«la vedova»" in demo.status("Donna Berta")


def test_a_scenes_clue_and_place_are_written_in_prep_and_given_at_the_table(demo):
    demo.space.go_to(ToPrep("guado"))
    demo.menu(demo.page.scene.add, "A clue")
    demo.answer("Il carro è vuoto")
    demo.enter(demo.page.scene.place, "Riva Nord")
    assert "Riva Nord" in [each.name for each in demo.campaign.all(Place)]
    demo.open_page("table")
    demo.click("Scene")
    demo.pick(demo.table.scene.shown.steps, "Il carro")
    assert demo.untold[-1] == "Dorrek, Ilvara, Maelis e Teodrin scoprono: Il carro è vuoto."
    demo.undo()
    assert [each.known_to for each in demo.campaign.all(Memo) if "carro" in each.text] == [()]


def test_a_quests_reward_is_not_proposed_twice_to_one_pg(demo):
    demo.space.desk.run(lambda draft: giocate.close(draft, {"dorrek": giocate.Reward(5, "")}))
    demo.space.go_to(ToPrep("guado"))
    demo.play_scene()
    demo.table.commands.close.trigger()
    assert {
        id: amount.read() for id, (amount, _reason) in demo.form.rewards.items() if amount.read() != 5
    } == {"dorrek": 0}


def test_the_search_finds_an_edited_resoconto_a_cover_and_a_clue(demo):
    demo.space.desk.run(lambda draft: giocate.write_resoconto(draft, draft.live_id, "Finì a tarallucci."))
    demo.search("tarallucci")
    assert demo.form.text.read() == "Finì a tarallucci."
    demo.escape()
    demo.search("two ledgers")
    assert demo.page.topic.name.text().startswith("The salt of Varrow")
    demo.search("the merchant sheet")
    assert demo.page.sheet.name.text() == "Capobanda"


def test_a_note_being_typed_stays_with_its_trama(demo):
    demo.open_page("trame")
    demo.fill(demo.page.topic.note.text, "Da finire")
    demo.menu("New", "New trama")
    assert demo.page.topic.note.text.text() == ""
    demo.pick(demo.page.list, "The salt")
    demo.click("Add the note")
    assert memos.newest_first(demo.campaign)[0].trama == "sale"


def test_a_date_typed_over_the_whole_field_is_the_one_stored(demo):
    (thread,) = (each for each in demo.campaign.all(Memo) if each.due)
    form = MemoForm(demo.page, thread.id)
    form.due.setFocus()
    demo.press("Ctrl+A")
    demo.type("29/11/2026\t")
    assert demo.campaign.get(Memo, thread.id).due == date(2026, 11, 29)


def test_a_typed_date_gives_a_thread_its_date_with_no_tick_first(demo):
    thread = next(each for each in memos.open_threads(demo.campaign) if not each.due)
    form = MemoForm(demo.page, thread.id)
    demo.fill(form.due, "05/01/2031\t")
    assert demo.campaign.get(Memo, thread.id) == replace(thread, due=date(2031, 1, 5))
