import json
import multiprocessing
import random
import shutil
import sqlite3
import time
from contextlib import closing, suppress
from datetime import datetime, timedelta
from pathlib import Path
from typing import get_args

import msgspec
import pytest

from fato_desk.campaign import vitals
from fato_desk.campaign.events import Event
from fato_desk.campaign.records import KINDS
from fato_desk.rules.gauges import Gauge
from fato_desk.rules.refusal import Cause
from fato_desk.store import backups, database, file
from fato_desk.store.backups import Backup
from fato_desk.wording.journal import search_words
from tests.game import PGS, Game, deletes_an_open_file
from tests.store.writer import number_everyone, write_for_ever


def test_a_writer_killed_at_any_moment_leaves_every_confirmed_step_and_no_half_step(game):
    quick = "forkserver" in multiprocessing.get_all_start_methods()
    processes = multiprocessing.get_context("forkserver" if quick else "spawn")
    if quick:
        processes.set_forkserver_preload(["tests.store.writer"])
    luck, path, stored = random.Random(5), game.file.path, 0
    game.do(number_everyone, stored)
    for _ in range(200):
        game.file.close()
        heard, told = processes.Pipe(duplex=False)
        writer = processes.Process(target=write_for_ever, args=(path, stored, told))
        writer.start()
        told.close()
        confirmed = heard.recv()
        time.sleep(luck.uniform(0, 0.008))
        writer.kill()
        writer.join()
        writer.close()
        with heard, suppress(EOFError, OSError):
            while True:
                confirmed = heard.recv()
        game.reopen()
        (note,) = {game.campaign.note(each) for each in PGS}
        stored = int(note.split()[0])
        assert stored in (confirmed, confirmed + 1)
        assert game.file.to_undo.entries[-1].id == len(game.campaign.roster()) + len(PGS) * (stored + 1)
    assert stored > 0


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
    now, kept = datetime(2026, 1, 1, 21), []
    for _evening in range(60):
        for _ in range(40):
            kept.append(Backup(now := now + timedelta(minutes=5), Path()))
            kept = (
                [each for each in kept if each not in backups.surplus(kept, now)]
                if now.minute == 20
                else kept
            )
        now += timedelta(days=1, minutes=-200)
    ages = {(now - each.made).days for each in kept}
    assert ages >= set(range(14))
    assert (max(ages), len(kept) < 40) == (59, True)


def test_a_migration_is_preceded_by_a_backup_and_keeps_every_record_and_event(game, monkeypatch):
    before, said = game.snapshot(), game.said(9)
    monkeypatch.setattr(database, "FORMAT", 2)
    monkeypatch.setitem(file.MIGRATIONS, 1, lambda connection: connection.execute("CREATE TABLE added (x)"))
    game.reopen()
    assert (game.snapshot(), game.said(9), game.file.to_undo) == (before, said, None)
    (backup,) = backups.listed(game.file.path)
    assert [int.from_bytes(each.read_bytes()[60:64]) for each in (backup.path, game.file.path)] == [1, 2]


def holds(now, stored):
    """Everything that was stored is still there; fields added since may be there too."""
    if isinstance(stored, dict):
        return all(key in now and holds(now[key], value) for key, value in stored.items())
    return (
        all(holds(*pair) for pair in zip(now, stored, strict=True))
        if isinstance(stored, list)
        else now == stored
    )


@pytest.fixture
def format_1(tmp_path):
    return Path(shutil.copy(Path(__file__).parents[1] / "formats/released/1/every-kind.fato", tmp_path))


def test_a_campaign_of_format_1_opens_whole(format_1):
    with closing(sqlite3.connect(format_1)) as raw:
        records = raw.execute("SELECT kind, id, body FROM records").fetchall()
        events = raw.execute("SELECT event FROM entries ORDER BY id").fetchall()
    with closing(file.CampaignFile(format_1, search_words)) as opened:
        assert {kind for kind, _id, _body in records} == set(KINDS)
        for kind, id, body in records:
            assert holds(
                json.loads(msgspec.json.encode(opened.campaign.get(KINDS[kind], id))), json.loads(body)
            )
        entries = opened.journal.everything()
        assert {type(entry.event) for entry in entries} == set(get_args(Event))
        for entry, (event,) in zip(entries, events, strict=True):
            assert holds(json.loads(msgspec.json.encode(entry.event)), json.loads(event)) and search_words(
                entry
            )
        while opened.undo():
            pass
        assert opened.campaign.roster() == []
