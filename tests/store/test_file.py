import sqlite3
from contextlib import closing

import pytest

from fato_desk.campaign.roster import characters, vitals
from fato_desk.rules.gauges import Gauge
from fato_desk.rules.refusal import Cause, Refusal
from fato_desk.store.file import CampaignFile
from fato_desk.store.journal import Filter
from fato_desk.wording.journal import search_words
from fato_desk.wording.refusals import explain
from tests.game import Game, deletes_an_open_file


def run_sql(path, script):
    with closing(sqlite3.connect(path)) as database:
        database.executescript(script)


def someone_elses(path):
    path.unlink()
    run_sql(path, "CREATE TABLE other (x)")


def overwrite_a_page(path):
    data = path.read_bytes()
    path.write_bytes(data[:-4096] + b"\xff" * 4096)


SPOILERS = {
    "text": (lambda path: path.write_text("Nome,Forza\n"), Cause.FILE_NOT_OURS),
    "empty": (lambda path: path.write_bytes(b""), Cause.FILE_NOT_OURS),
    "another database": (someone_elses, Cause.FILE_NOT_OURS),
    "truncated": (lambda path: path.write_bytes(path.read_bytes()[:9000]), Cause.FILE_DAMAGED),
    "overwritten": (overwrite_a_page, Cause.FILE_DAMAGED),
    "bad record": (lambda path: run_sql(path, "UPDATE records SET body = '{}'"), Cause.FILE_DAMAGED),
    "missing table": (lambda path: run_sql(path, "DROP TABLE steps"), Cause.FILE_DAMAGED),
    "newer": (lambda path: run_sql(path, "PRAGMA user_version = 99"), Cause.FILE_NEWER),
    "read-only": (lambda path: path.chmod(0o444), Cause.FILE_READ_ONLY),
}


@pytest.mark.parametrize(("spoil", "cause"), SPOILERS.values(), ids=SPOILERS)
def test_a_file_that_cannot_be_used_is_named_and_left_untouched(game, spoil, cause):
    path = game.file.path
    game.file.close()
    spoil(path)
    before = path.read_bytes()
    with pytest.raises(Refusal) as caught:
        CampaignFile(path, search_words)
    assert caught.value.code is cause
    assert path.name in explain(caught.value)
    assert (path.read_bytes(), list(path.parent.iterdir())) == (before, [path])


def test_a_missing_file_is_not_created(tmp_path):
    with pytest.raises(Refusal) as caught:
        CampaignFile(tmp_path / "gone.fato", search_words)
    assert (caught.value.code, list(tmp_path.iterdir())) == (Cause.FILE_MISSING, [])


def test_one_writer_at_a_time(game):
    for _ in range(2):  # a refused writer must not break the lock
        with pytest.raises(Refusal) as caught:
            CampaignFile(game.file.path, search_words)
        assert caught.value.code is Cause.FILE_IN_USE
    game.hurt("ilvara", 1)


@pytest.mark.parametrize(
    "meddle",
    [
        pytest.param(lambda path: path.unlink(), marks=deletes_an_open_file),
        lambda path: run_sql(path, "DELETE FROM records"),
    ],
)
def test_a_file_changed_underneath_fails_the_commit_and_a_copy_rescues_the_campaign(game, tmp_path, meddle):
    game.hurt("ilvara", 3)
    meddle(game.file.path)
    assert game.refused(vitals.change_gauge, ["ilvara"], Gauge.VITALITA, "1") is Cause.FILE_REPLACED
    game.file.save_copy(tmp_path / "copy.fato")
    with closing(Game(tmp_path / "copy.fato").file) as copy:
        assert copy.campaign.tables == game.snapshot()


def test_a_full_disk_leaves_no_half_step(game):
    game.file._connection.execute("PRAGMA max_page_count = 1")  # no more pages than it has
    before = game.file.to_undo
    assert game.refused(characters.write_notes, "ilvara", "x" * 50_000) is Cause.DISK_FULL
    assert game.file.to_undo == before
    game.reopen()
    assert (game.campaign.note("ilvara"), game.file.to_undo) == ("", before)


def test_successive_edits_of_one_field_are_one_step(game):
    for score in (5, 6, 9):
        game.do(characters.edit, "ilvara", "forza", score)
    assert game.said(2) == ["Correction for Ilvara: Forza from 4 to 9", "New character: Brigante"]
    game.do(characters.edit, "ilvara", "forza", 4)
    assert game.said() == ["New character: Brigante"]
    assert game.file.undo().events[0].people[0].name == "Brigante"


def test_a_new_step_drops_redo_but_what_was_undone_stays_struck_out(game):
    game.hurt("ilvara", 3)
    game.file.undo()
    game.hurt("dorrek", 1)
    assert game.file.redo() is None
    assert [entry.undone for entry in game.file.journal.page(Filter(), 2)] == [False, True]


def test_notes_are_not_copied_into_other_steps(game):
    game.do(characters.write_notes, "ilvara", "x" * 100_000)
    size = game.file.path.stat().st_size
    for _ in range(5):
        game.hurt("ilvara", 1)
    assert game.file.path.stat().st_size - size < 50_000


def test_the_journal_filters_by_giocata_character_and_text_in_either_language(game):
    game.hurt("ilvara", 1)
    game.start()
    game.hurt("ilvara", 2)
    game.hurt("dorrek", 3)
    second = ["Ilvara takes 2 damage: Vitalità from 15 to 13"]
    assert game.said(9, giocata=game.campaign.live.id, character="ilvara", text="VITALITA") == second
    assert game.said(9, text="subisce 2 danni ilvara") == second
    assert game.said(9, text="%") == game.said(9, text="' OR 1=1") == []
