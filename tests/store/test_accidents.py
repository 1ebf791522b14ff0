import os
import shutil
import sqlite3
from contextlib import closing
from datetime import datetime, timedelta
from itertools import count
from pathlib import Path

import pytest

from fato_desk.campaign.roster import vitals
from fato_desk.rules.gauges import Gauge
from fato_desk.rules.refusal import Cause, Refusal
from fato_desk.store import backups, file
from fato_desk.store.backups import Backup
from fato_desk.store.journal import Filter
from tests.game import Game, deletes_an_open_file


@deletes_an_open_file
def test_a_folder_that_vanishes_fails_the_commit_and_a_copy_can_still_be_saved(tmp_path):
    game = Game.with_party(tmp_path / "stick" / "game.fato")
    shutil.rmtree(tmp_path / "stick")
    assert game.refused(vitals.change_gauge, ["ilvara"], Gauge.VITALITA, "1") is Cause.FILE_REPLACED
    game.file.save_copy(tmp_path / "copy.fato")
    game.file.move_to(tmp_path / "copy.fato")
    game.hurt("ilvara", 1)
    assert game.level("ilvara") == 15
    game.file.close()


def test_a_backup_is_made_only_when_the_campaign_has_changed_and_restores_as_a_new_file(game):
    path = game.file.path
    backups.make(path)
    backups.make(path)
    game.hurt("ilvara", 3)
    backups.make(path)
    newer, older = backups.listed(path)
    newer.path.write_bytes(newer.path.read_bytes()[:5000])
    assert backups.newest_sound(path) == older
    first, second = (backups.restore(older, path) for _ in range(2))
    assert len({first, second, path}) == 3
    restored = Game(first)
    assert (restored.level("ilvara"), game.level("ilvara")) == (16, 13)
    restored.file.close()


def test_last_weeks_backup_survives_a_day_of_mistakes():
    now, kept, numbers = datetime(2026, 1, 1, 21), [], count()
    for _evening in range(60):
        for _ in range(40):
            kept.append(Backup(next(numbers), now := now + timedelta(minutes=5), Path(), ""))
            kept = (
                [each for each in kept if each not in backups.surplus(kept, now)]
                if now.minute == 20
                else kept
            )
        now += timedelta(days=1, minutes=-200)
    ages = {(now - each.made).days for each in kept}
    assert ages >= set(range(14))
    assert (max(ages), len(kept) < 40) == (59, True)


def test_a_new_backup_outlives_the_clocks_going_back(game):
    now = datetime(2026, 10, 25, 2, 0)
    for minutes in (*range(20, 60, 5), 25, 30):
        game.hurt("ilvara", 1)
        backups.make(game.file.path, now + timedelta(minutes=minutes))
    with closing(Game(backups.listed(game.file.path)[0].path).file) as newest:
        assert newest.campaign.tables == game.snapshot()


def spoil_a_page_in_silence(path, table):
    with closing(sqlite3.connect(path)) as raw:
        ((page,),) = raw.execute("SELECT rootpage FROM sqlite_master WHERE name = ?", (table,))
    before = path.stat()
    with path.open("r+b") as stream:
        stream.seek((page - 1) * 4096)
        stream.write(bytes(4096))
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))


def test_damage_that_changes_neither_size_nor_time_is_found(game):
    backups.make(path := game.file.path)
    backups.make(path, recheck=True)
    assert len(backups.listed(path)) == 1
    spoil_a_page_in_silence(path, "mentions")
    with pytest.raises(Refusal) as caught:
        backups.make(path, recheck=True)
    assert (caught.value.code, caught.value.facts["file"]) == (Cause.FILE_DAMAGED, path.name)


LOSSES = {
    "deleted": lambda path, _theirs: path.unlink(),
    "moved over": lambda path, theirs: theirs.replace(path),
    "written over": lambda path, theirs: path.write_bytes(theirs.read_bytes()),
    "emptied": lambda path, _theirs: path.write_bytes(b""),
    "cut short": lambda path, _theirs: path.write_bytes(path.read_bytes()[:9000]),
}


@deletes_an_open_file
@pytest.mark.parametrize("lose", LOSSES.values(), ids=LOSSES)
def test_whatever_becomes_of_the_file_a_rescue_has_every_action_and_its_undo(game, tmp_path, lose):
    path, theirs = game.file.path, tmp_path / "theirs.fato"
    game.reopen()
    backups.make(path)
    shutil.copy(path, theirs)
    with closing((other := Game(theirs)).file):
        other.hurt("dorrek", 1)
    game.hurt("ilvara", 3)
    game.hurt("ilvara", 4)
    game.file.undo()
    records, journal = game.snapshot(), game.file.journal.everything()
    lose(path, theirs)
    found_there = path.read_bytes() if path.exists() else None
    assert game.refused(vitals.change_gauge, ["ilvara"], Gauge.VITALITA, "1") in file.LOSSES

    game.file.take_back(game.file.rescue())
    game.reopen()
    assert (game.snapshot(), game.file.journal.everything()) == (records, journal)
    assert (
        game.file.redo() and game.level("ilvara"),
        game.file.undo() and game.file.undo() and game.level("ilvara"),
    ) == (9, 16)
    set_aside = [
        each.path.read_bytes() for each in backups.listed(path) if each.kind is backups.Kind.SET_ASIDE
    ]
    assert set_aside == ([] if found_there is None else [found_there])


def test_a_copy_of_a_file_cut_short_has_every_record_and_the_journal_that_can_be_read(game, tmp_path):
    for _ in range(60):
        game.heal("ilvara", 1)
    game.reopen()
    game.hurt("dorrek", 5)
    path = game.file.path
    os.truncate(path, path.stat().st_size - 3 * 4096)
    game.file.save_copy(tmp_path / "copy.fato")
    with closing((copy := Game(tmp_path / "copy.fato")).file):
        assert copy.snapshot() == game.snapshot()
        assert copy.said() == ["Dorrek takes 5 damage: Vitalità from 18 to 13"]
        assert 20 < len(copy.file.journal.page(Filter(), 100)) <= 65


@deletes_an_open_file
def test_a_file_that_is_only_touched_or_swapped_for_an_equal_one_is_no_loss(game, tmp_path):
    path = game.file.path
    os.utime(path, (1, 1))
    game.hurt("ilvara", 1)
    Path(shutil.copy(path, tmp_path / "equal")).replace(path)
    game.hurt("ilvara", 1)
    game.reopen()
    assert game.level("ilvara") == 14


def test_a_copy_over_a_name_with_a_stale_journal_opens_whole(game, tmp_path):
    file.create(other := tmp_path / "other.fato")
    with closing(sqlite3.connect(other, isolation_level=None)) as raw:
        raw.executescript("PRAGMA cache_size = 1; BEGIN; DELETE FROM records")
        raw.executemany("INSERT INTO records VALUES ('x', ?, ?)", ((n, "x" * 900) for n in range(500)))
        shutil.copy(f"{other}-journal", tmp_path / "copy.fato-journal")
    game.file.save_copy(tmp_path / "copy.fato")
    with closing(Game(tmp_path / "copy.fato").file) as copy:
        assert copy.campaign.tables == game.snapshot()


def test_the_writer_syncs_all_the_way_to_the_disk(game):
    pragmas = ("synchronous", "fullfsync", "journal_mode")
    found = [game.file._connection.execute(f"PRAGMA {each}").fetchone()[0] for each in pragmas]
    assert found == [3, 1, "delete"]


@pytest.mark.parametrize(("has_backup", "left_out", "level"), [(True, (0, 0), 16), (False, None, 13)])
def test_a_rescue_takes_the_undo_history_from_a_backup_or_counts_what_it_lacks(
    game, tmp_path, has_backup, left_out, level
):
    for _ in range(3):
        game.hurt("ilvara", 1)
    game.reopen()
    entries = game.file.journal.last_id()
    if has_backup:
        backups.make(game.file.path)
    game.hurt("dorrek", 5)
    os.truncate(game.file.path, 0)
    game.file.save_copy(tmp_path / "copy.fato")
    assert game.file.left_out == left_out if has_backup else game.file.left_out.entries == entries
    with closing((copy := Game(tmp_path / "copy.fato")).file):
        for _ in range(4):
            copy.file.undo()
        assert (copy.level("dorrek"), copy.level("ilvara")) == (18, level)
