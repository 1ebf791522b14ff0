"""A quest's document in Prep, and a trama's file in Trame."""

from PySide6.QtGui import QPdfWriter

from fato_desk.campaign.model.quest_records import Prepared, Quest
from fato_desk.campaign.model.story_records import Trama
from fato_desk.campaign.quests import prep
from fato_desk.campaign.table import giocate
from fato_desk.exchange.document import Heading, Paragraph
from fato_desk.ui.widgets.saving import laid_out
from tests.documents import MILL, as_word
from tests.ui.test_in_and_out import drop


def mills(fato):
    return [each for each in fato.campaign.all(Quest) if each.name.startswith("Il mulino")]


def test_a_dropped_word_file_is_previewed_and_comes_in_as_one_step(demo, tmp_path):
    before = demo.snapshot()
    (path := tmp_path / "mulino.docx").write_bytes(
        as_word(MILL.replace("vincono: La macina", "vincono: La cella"))
    )
    drop(demo, path)
    assert "No single scene is called “La cella”" in demo.form.text.toPlainText()
    demo.click_link(demo.form.text, "Add it")
    assert demo.snapshot() == before
    demo.click("Import")
    assert [len(each.checks) for each in prep.scenes_of(demo.campaign, mills(demo)[0])] == [1, 0, 1]
    demo.undo()
    assert demo.snapshot() == before


def test_a_pasted_document_that_has_changed_updates_its_quest(demo):
    demo.open_page("prep")
    demo.paste(MILL)
    demo.click("Import")
    demo.paste(MILL.replace("Destrezza -2", "Destrezza +1"))
    assert "+ Test: Passare, Destrezza +1" in demo.form.text.toPlainText()
    demo.click("Update")
    assert (
        len(mills(demo)),
        [each.cd for each in demo.campaign.all(Prepared) if each.name == "Passare"],
    ) == (1, [1])


def test_a_quest_pasted_into_a_scenes_text_is_shown_as_a_quest_and_a_paragraph_stays_text(demo):
    demo.open_page("prep")
    demo.new_scene("Prova", text="")
    demo.paste("Solo una riga.")
    demo.paste(MILL)
    demo.click("Import")
    texts = [
        prep.text_of(demo.campaign, each, "text")
        for each in demo.campaign.all(prep.Scene)
        if each.name == "Prova"
    ]
    assert (texts, len(mills(demo))) == (["Solo una riga."], 1)


def hand_over(fato, path):
    fato.open_page("trame")
    fato.pick(fato.page.list, "The salt")
    fato.menu("More", "Hand it")
    assert "secrets" in fato.form.warning.text()
    with fato.choosing(path):
        fato.click("Save the file")


def test_a_trama_goes_out_and_comes_in_once(demo, game, tmp_path):
    hand_over(demo, there := tmp_path / "there.fatotrama")
    demo.quit()
    game.file.close()
    demo.launch(game.file.path)
    drop(demo, there)
    demo.click("Take all of theirs")
    demo.click("Take it in")
    hand_over(demo, again := tmp_path / "again.fatotrama")
    demo.quit()
    demo.launch()
    demo.menu(demo.space.bar.menu, "Campaign", "New campaign")
    demo.create_campaign("Terza")
    drop(demo, there)
    demo.click("Take it in")
    drop(demo, again)
    demo.click("Take it in")
    assert [each.name[:8] for each in demo.campaign.all(Trama)] == ["The salt"]
    before = demo.snapshot()
    drop(demo, there)
    assert "Nothing changes" in demo.form.summary.text()
    demo.click("Close")
    assert demo.snapshot() == before


def test_on_paper_no_heading_is_left_at_the_foot_of_a_page_and_nothing_overlaps(themed, tmp_path):
    blocks = [
        block
        for n in range(120)
        for block in (Heading(f"Scena {n}"), Paragraph("Piove. " * (n * 7 % 60 + 1), is_secret=n % 3 == 0))
    ]
    writer = QPdfWriter(str(tmp_path / "long.pdf"))
    writer.setResolution(96)
    document = laid_out(blocks, writer)
    assert document.pageCount() > 5  # which also lays it all out
    every = (document.findBlockByNumber(n) for n in range(document.blockCount()))
    tops = [
        document.documentLayout().blockBoundingRect(each).top() + each.layout().lineAt(0).y()
        for each in every
        if each.text()
    ]
    pages = [top // writer.height() for top in tops]
    assert (len(tops), tops, pages[::2]) == (len(blocks), sorted(tops), pages[1::2])


def test_a_quest_that_is_started_under_a_trama_is_filed_there(demo):
    demo.open_page("prep")
    demo.paste(MILL)
    demo.click("Import")
    demo.space.desk.run(giocate.close)
    demo.click("Play")
    demo.choose(demo.form.where.trama, "The salt")
    demo.click("Start")
    assert mills(demo)[0].trama == "sale"
