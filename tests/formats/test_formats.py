"""What a release stored opens whole, and what a later one stores is refused rather than cut down."""

import json
import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import msgspec
import pytest

from fato_desk import formats
from fato_desk.campaign.model.events import Entry
from fato_desk.campaign.model.quest_records import Cast, Prepared, PreparedOutcome, Quest, Scene, When
from fato_desk.campaign.model.records import KINDS, Disguise, PostDraft, Withheld
from fato_desk.campaign.model.story_records import Cover
from fato_desk.campaign.quests import playing, prep
from fato_desk.cli import main
from fato_desk.exchange import quests
from fato_desk.formats import upgrades
from fato_desk.rules.refusal import Cause, Refusal
from fato_desk.store import backups, codec, database, json_export
from fato_desk.wording.journal import search_words, sentence
from tests.game import Game
from tests.store.test_file import run_sql

HERE = Path(__file__).parent
RELEASED = HERE / "released"
CAMPAIGNS = pytest.mark.parametrize(
    "sample", sorted(RELEASED.glob("*/*.fato")), ids=lambda path: f"{path.parent.name}-{path.stem}"
)


OUTSIDE_THE_HISTORY = {PostDraft: {}, Withheld: {}}  # in format 2 the ticks were part of the draft


def schema():
    types = {"entry": Entry, "quest file": quests.QuestFile, **KINDS}
    roots, parts = msgspec.json.schema_components(list(types.values()))
    for part in parts.values():
        part.pop("description", None)
    return {
        "tables": database.SCHEMA.strip().splitlines(),
        "roots": dict(zip(types, roots, strict=True)),
        "types": parts,
    }


def test_the_stored_types_are_those_of_the_snapshot():
    """A released format may not change: see "Changing what is stored" in docs/architecture.md."""
    snapshot = HERE / f"schema-{formats.FORMAT}.json"
    now = json.loads(msgspec.json.encode(schema()))
    if os.environ.get("FATO_WRITE_SCHEMA") and not (RELEASED / str(formats.FORMAT)).exists():
        snapshot.write_text(json.dumps(now, indent=1, sort_keys=True) + "\n", encoding="utf-8")
    assert now == json.loads(snapshot.read_bytes())
    objects = {name: part for name, part in now["types"].items() if part.get("type") == "object"}
    assert [name for name, part in objects.items() if part.get("additionalProperties") is not False] == []
    assert len(upgrades.UPGRADES) == formats.FORMAT - 1


def holds(now, stored):
    """Everything that was stored is still there; keys added since may be there too."""
    if isinstance(stored, dict):
        return all(key in now and holds(now[key], value) for key, value in stored.items())
    if isinstance(stored, list):
        return len(now) == len(stored) and all(map(holds, now, stored))
    return now == stored


def without_sentences(export):
    return export | {"fato_desk_campaign": 0, "journal": [each | {"text": ""} for each in export["journal"]]}


def exported(path, tmp_path):
    out = tmp_path / "out.json"
    assert main(["export", str(path), str(out), "--lang", "en"]) == 0
    return json.loads(out.read_bytes())


@CAMPAIGNS
@pytest.mark.parametrize("way", ["read", "opened", "imported"])
def test_every_reader_keeps_every_key_of_a_released_export(sample, way, tmp_path):
    path = tmp_path / sample.name
    if way == "imported":
        assert main(["import", str(path), str(sample.with_suffix(".json"))]) == 0
    else:
        shutil.copy(sample, path)
    if way == "opened":
        Game(path).file.close()
    now, then = exported(path, tmp_path), json.loads(sample.with_suffix(".json").read_bytes())
    assert now["fato_desk_campaign"] == formats.FORMAT
    assert holds(without_sentences(now), without_sentences(then))
    assert all(each["text"] for each in now["journal"])
    assert (path.read_bytes() == sample.read_bytes()) == (way == "read")


def states_of(sample):
    """The records as that release left them at each step, from the first to the last that can be redone."""
    with closing(sqlite3.connect(f"{sample.as_uri()}?immutable=1", uri=True)) as raw:
        records, version = codec.read_json(raw), database.format_of(raw)
        steps = [
            (json.loads(text), undone)
            for text, undone in raw.execute("SELECT changes, undone FROM steps ORDER BY id")
        ]
    for changes, undone in reversed(steps):
        records |= {} if undone else {(kind, id): before for kind, id, before, _after in changes}
    for changes, _undone in [([], False), *steps]:
        records |= {(kind, id): after for kind, id, _before, after in changes}
        yield codec.campaign_of({key: body for key, body in records.items() if body}, version).tables


@CAMPAIGNS
def test_a_released_campaign_undoes_to_its_start_and_redoes_to_its_end(sample, tmp_path):
    game = Game(Path(shutil.copy(sample, tmp_path)))
    while game.file.undo():
        pass
    for state in states_of(sample):
        assert game.snapshot() | OUTSIDE_THE_HISTORY == state | OUTSIDE_THE_HISTORY
        last = game.file.redo()
    assert last is None
    game.file.close()
    assert [each.kind for each in backups.listed(game.file.path)] == [backups.Kind.BEFORE_UPGRADE]


def test_hiding_moves_to_the_giocata_and_can_still_be_redone(tmp_path):
    game = Game(Path(shutil.copy(RELEASED / "1" / "mid-fight.fato", tmp_path)))

    def hidden():
        return {
            game.campaign.sheet(each.character).name for each in game.campaign.all(Disguise) if each.hidden
        }

    assert hidden() == {"Brigante 3", "Capobanda"}
    game.file.redo()
    assert hidden() == {"Brigante 3", "Capobanda", "Lupo 2"}
    game.file.close()


def test_the_lines_that_format_2_left_unticked_stay_so(tmp_path):
    game = Game(Path(shutil.copy(RELEASED / "2" / "mid-fight.fato", tmp_path)))
    lines = [(line.text[:34], line.ticked) for line in game.lines()]
    assert lines == [
        ("Dorrek passes the Forza Test to sp", False),
        ("Maelis passes the Mira Test to scr", True),
        ("Dorrek takes 2 damage and is now a", True),
        ("Turno 3 | Dorrek PV 7/18 PM 14/23 ", True),
    ]
    resoconto = game.resoconto(game.campaign.live.id)
    assert ("il tronco" in resoconto, "Teodrin: Vitalità" in resoconto, "la riva" in resoconto) == (
        False,
        False,
        True,
    )
    assert sorted(each.text for each in game.campaign.all(PostDraft)) == [
        "Ti gira la testa.",
        "Un corno suona lontano.",
    ]
    game.file.close()


def test_a_format_2_quest_file_imports_whole(game):
    game.do(quests.bring_in, quests.read((RELEASED / "2" / "quest.fatoquest").read_bytes(), "quest"))
    (spores,) = (each for each in game.campaign.all(Prepared) if each.secret)
    failure = spores.outcomes[When.FAILURE]
    assert (spores.cd, failure.damage, failure.effect.name, failure.items[0].name) == (
        -1,
        "1d4",
        "Spore",
        "Fungo",
    )
    assert len(game.campaign.all(Scene)) == 5


def test_a_format_1_quest_file_imports_whole(game):
    game.do(quests.bring_in, quests.read((RELEASED / "1" / "quest.fatoquest").read_bytes(), "quest"))
    (quest,) = prep.quests(game.campaign)
    ford, _cliff, den = prep.scenes_of(game.campaign, quest)
    assert (quest.reward, ford.fight_damage, len(ford.checks)) == (5, "1d6", 2)
    game.do(playing.play, den.id)
    assert game.campaign.disguise(game.named("Capobanda")).hidden


@pytest.mark.parametrize("source", ["mid-fight.fato", "mid-fight.json", "quest.fatoquest"])
def test_the_damage_of_a_format_1_test_follows_a_failure(source, game, tmp_path):
    sample, path = RELEASED / "1" / source, tmp_path / "old.fato"
    if sample.suffix == ".fatoquest":
        game.do(quests.bring_in, quests.read(sample.read_bytes(), "quest"))
        shutil.copy(game.file.path, path)
    elif sample.suffix == ".json":
        assert main(["import", str(path), str(sample)]) == 0
    else:
        shutil.copy(sample, path)
    with closing((opened := Game(path)).file):
        (climb,) = (each for each in opened.campaign.all(Prepared) if each.name == "Scalare la parete")
    assert climb.outcomes == {
        When.SUCCESS: PreparedOutcome("L'ultimo appiglio regge il peso."),
        When.FAILURE: PreparedOutcome("Un appiglio si stacca.", "1d6"),
    }


@pytest.fixture
def renaming(monkeypatch):
    """A next format, which has renamed a field of a record and one of an event."""

    def renamed(body, old, new):
        return {new if key == old else key: value for key, value in body.items()}

    upgrade = upgrades.Upgrade(
        lambda _kind, body: renamed(body, "harm", "damage"), lambda body: renamed(body, "up", "gain")
    )

    def release():
        monkeypatch.setattr(formats, "FORMAT", formats.FORMAT + 1)
        monkeypatch.setattr(upgrades, "UPGRADES", [*upgrades.UPGRADES, upgrade])

    return release


def in_old_names(text):
    return text.replace('"damage"', '"harm"').replace('"gain"', '"up"')


def test_one_upgrade_serves_every_reader(game, renaming, tmp_path):
    game.do(prep.add, Quest("q", "Quest"))
    game.do(prep.add, Scene("s", "Scene", "q", (Cast("brigante"),)))
    game.hurt("dorrek", 3)
    quest = in_old_names(quests.export(game.campaign, game.campaign.get(Quest, "q")).decode())
    export = json_export.as_json(game.campaign, game.file.journal.everything(), sentence).decode()
    before, path = game.snapshot(), game.file.path
    game.file.close()
    for table, column in (("records", "body"), ("steps", "changes"), ("entries", "event")):
        renamed = f"""replace(replace({column}, '"damage"', '"harm"'), '"gain"', '"up"')"""
        run_sql(path, f"UPDATE {table} SET {column} = {renamed}")
    renaming()

    assert quests.read(quest.encode(), "quest").pngs[0].sheet.damage == "1d6"
    json_export.from_json(
        in_old_names(export), "export", imported := tmp_path / "imported.fato", search_words
    )
    for each in (path, imported):
        assert exported(each, tmp_path) == json.loads(export) | {"fato_desk_campaign": formats.FORMAT}
    game.reopen()
    assert game.snapshot() == before
    game.file.undo()
    assert (game.level("dorrek"), game.campaign.sheet("dorrek").character.damage) == (18, "1d6+FOR")


def with_a_key(table, column):
    return f"UPDATE {table} SET {column} = json_set({column}, '$.novelty', 1)"


NOVELTIES = {
    "a record's field": with_a_key("records", "body"),
    "a field deep down": "UPDATE records SET body = json_set(body, '$.scores.x', 1) WHERE id = 'dorrek'",
    "a record": "INSERT INTO records VALUES ('mount', 'x', '{\"id\": \"x\"}')",
    "a value": "UPDATE records SET body = json_set(body, '$.role', 'Famiglio') WHERE kind = 'character'",
    "an event": "UPDATE entries SET type = 'Looted', event = '{\"type\": \"Looted\"}' WHERE id = 1",
    "an event's field": with_a_key("entries", "event") + " WHERE id = 1",
    "a step's field": "UPDATE steps SET changes = json_set(changes, '$[0][3].x', 1) WHERE id = 1",
}


@pytest.mark.parametrize("version", range(1, formats.FORMAT + 1))
@pytest.mark.parametrize("novelty", NOVELTIES.values(), ids=NOVELTIES)
def test_what_is_not_known_is_refused_as_newer_and_left_untouched(game, novelty, version):
    game.file.close()
    run_sql(path := game.file.path, f"{novelty}; PRAGMA user_version = {version}")
    before = path.read_bytes()
    with pytest.raises(Refusal) as caught:
        Game(path)
    assert (caught.value.code, path.read_bytes()) == (Cause.FILE_NEWER, before)


@pytest.mark.parametrize("old", ['"name"', '"journal"', '"character"', '"Happened"'])
def test_an_export_with_something_unknown_is_refused_as_newer(old, tmp_path):
    text = (RELEASED / "1" / "mid-fight.json").read_text(encoding="utf-8").replace(old, '"novelty"')
    with pytest.raises(Refusal) as caught:
        json_export.from_json(text, "export", tmp_path / "new.fato", search_words)
    assert (caught.value.code, list(tmp_path.iterdir())) == (Cause.FILE_NEWER, [])


@pytest.mark.parametrize("old", ['"reward"', '"fight_damage"', '"notes"'])
def test_a_quest_file_with_something_unknown_is_refused_as_newer(old):
    data = (RELEASED / "1" / "quest.fatoquest").read_bytes().replace(old.encode(), b'"novelty"')
    with pytest.raises(Refusal) as caught:
        quests.read(data, "quest")
    assert caught.value.code is Cause.FILE_NEWER


def test_a_format_2_line_that_was_moved_into_the_text_is_not_withheld():
    draft = {"id": "g:", "flipped": ["7", "8", "summary"], "moved": ["8"]}
    records = upgrades.upgrade_records({("post_draft", "g:"): draft}, 2)
    assert [id for kind, id in records if kind == "withheld"] == ["7"]


def test_one_who_was_hidden_in_format_1_stays_hidden_in_a_giocata_that_it_had_left():
    old = {
        ("character", "spia"): {"id": "spia", "hidden": True},
        ("giocata", "g"): {"id": "g", "departed": ["spia"]},
    }
    disguises = [body for (kind, _id), body in upgrades.upgrade_records(old, 1).items() if kind == "disguise"]
    assert disguises == [{"id": "g:spia", "giocata": "g", "character": "spia", "hidden": True}]


def test_a_cover_that_was_still_worn_at_the_end_of_a_pngs_last_giocata_carries_over(tmp_path):
    game = Game(Path(shutil.copy(RELEASED / "2" / "mid-fight.fato", tmp_path)))
    assert game.campaign.all(Cover) == [Cover("capo", "Il mercante")]
    game.file.close()
    records = {("character", id): {"id": id, "role": "PNG"} for id in ("kept", "lifted")}
    for id, day in (("first", 2), ("last", 9)):
        started = f"2026-12-0{day}T21:00:00+01:00"
        records["giocata", id] = {"id": id, "started": started, "status": "closed", "departed": ["lifted"]}
    records["giocata", "first"]["seats"] = ["kept"]
    for png in ("kept", "lifted"):
        records["disguise", f"first:{png}"] = {"character": png, "cover": "Ombra 2", "shared": "Ombra"}
    covers = [body for (kind, _id), body in upgrades.upgrade_records(records, 2).items() if kind == "cover"]
    assert covers == [{"id": "kept", "name": "Ombra"}]
