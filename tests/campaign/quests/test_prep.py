import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from fato_desk.campaign.model.conduct import Conduct
from fato_desk.campaign.model.draft import Draft
from fato_desk.campaign.model.quest_records import (
    Cast,
    Exit,
    Prepared,
    PreparedOutcome,
    Quest,
    Scene,
    Takers,
    Trigger,
    When,
)
from fato_desk.campaign.model.records import Note
from fato_desk.campaign.model.state import Campaign
from fato_desk.campaign.quests import playing, prep
from fato_desk.campaign.rolls import prepared_tests
from fato_desk.campaign.roster import catalogue, characters, experience
from fato_desk.exchange import quests
from fato_desk.rules.abilities import Ability
from fato_desk.rules.character import Character
from fato_desk.rules.characteristics import Characteristic
from fato_desk.rules.effects import Effect
from fato_desk.rules.items import money
from fato_desk.rules.refusal import Cause, Refusal
from fato_desk.wording.refusals import explain
from tests.game import PGS

QUEST = Quest("quest", "Il passo", reward=5)
FORD = Scene(
    "ford",
    "Guado",
    "quest",
    (Cast("brigante", 2, hidden=True),),
    conduct=Conduct(leader="brigante"),
    loot=(money(3),),
    exits=(Exit("again", Trigger.FAILED, "climb", "ford"),),
)
FALL = {When.FAILURE: PreparedOutcome("Giù.\n\nAncora.", "1d6", Effect("", "Contuso"))}
CLIMB = Prepared("climb", "Scalata", "ford", Characteristic.DESTREZZA, -1, outcomes=FALL)


@pytest.fixture
def prepared(game):
    for part in (QUEST, FORD, CLIMB):
        game.do(prep.add, part)
    game.do(prep.write, FORD, "notes", "**Però** attenzione")
    game.do(prep.write, QUEST, "secrets", "È il mugnaio.")
    game.do(catalogue.save_entry, Ability("balzo", "Balzo", active=True, bonus=2))
    game.do(experience.give_ability, "dorrek", "balzo")
    return game


@pytest.mark.parametrize(
    ("fields", "takers"),
    [
        ({}, PGS),
        ({"takers": Takers.BEST}, ["teodrin"]),
        ({"takers": Takers.NAMED, "named": ("ilvara",)}, ["ilvara"]),
        ({"ability": "balzo"}, ["dorrek"]),
    ],
)
def test_who_takes_a_prepared_test_in_a_rested_party(prepared, fields, takers):
    prepared.hurt("teodrin", 15)
    prepared.do(prep.edit, CLIMB, **fields)
    campaign = prepared.campaign
    for current in (False, True):
        found = prepared_tests.who_takes(
            campaign, campaign.get(Prepared, "climb"), playing.sheets_of(campaign, PGS, current=current)
        )
        ids = [sheet.id for sheet, _check in found]
        assert "teodrin" not in ids if current else ids == takers


def test_playing_leaves_the_quest_alone_and_brings_its_pngs_once(prepared):
    before = prepared.snapshot()
    for _ in range(2):
        prepared.do(playing.play, "ford")
    people = prepared.campaign.existing(Character, prepared.campaign.at_table())
    assert [(each.name, prepared.campaign.disguise(each.id).hidden) for each in people[3:]] == [
        ("Brigante A", True),
        ("Brigante B", True),
    ]
    assert all(prepared.snapshot()[kind] == before[kind] for kind in (Quest, Scene, Prepared))


def test_a_duplicate_is_cut_loose_and_deleting_leaves_nothing_behind(prepared):
    before = prepared.snapshot()
    prepared.do(prep.duplicate, QUEST, "copy")
    prepared.do(prep.move, Quest("copy", "x"), -1)
    copy, original = prep.quests(prepared.campaign)
    (scene,) = prep.scenes_of(prepared.campaign, copy)
    assert (copy.name, prep.text_of(prepared.campaign, scene, "notes")) == (
        "Il passo (2)",
        "**Però** attenzione",
    )
    assert not set(scene.checks) & {"climb"} and original.scenes == ("ford",)
    prepared.do(prep.delete, copy)
    assert all(prepared.snapshot()[kind] == before[kind] for kind in (Quest, Scene, Prepared, Note))


def test_a_quest_travels_with_its_pngs_and_abilities_and_a_second_import_reuses_them(prepared):
    prepared.do(prep.edit, CLIMB, ability="balzo", takers=Takers.NAMED, named=("dorrek",))
    prepared.hurt("brigante", 5)
    data = quests.export(prepared.campaign, prepared.campaign.get(Quest, "quest"))
    there = Draft(Campaign())
    for saved in (data, data.decode().replace("\n", "\r\n").encode("utf-8-sig")):
        quests.bring_in(there, quests.read(saved, "passo.fatoquest"))
    assert [(each.name, each.reward) for each in prep.quests(there)] == [("Il passo", 5), ("Il passo (2)", 5)]
    (png,), (ability,) = there.all(Character), there.all(Ability)
    assert (png.name, png.state.lost, ability.bonus) == ("Brigante", {}, 2)
    for scene in there.all(Scene):
        (check,) = prep.checks_of(there, scene)
        assert (scene.cast, prep.text_of(there, scene, "notes")) == (
            (Cast(png.id, 2, True),),
            "**Però** attenzione",
        )
        assert (check.ability, check.takers, check.outcomes) == (ability.id, Takers.EVERYONE, FALL)
        assert scene.exits == (replace(FORD.exits[0], check=check.id, to=scene.id),)
        assert (scene.conduct.leader, scene.loot) == (png.id, FORD.loot)
        assert prep.text_of(there, there.get(Quest, scene.quest), "secrets") == "È il mugnaio."


def test_a_scene_joins_the_open_quest_and_a_different_png_of_the_same_name_comes_in_beside_ours(prepared):
    data = quests.export(prepared.campaign, prepared.campaign.get(Scene, "ford"))
    prepared.do(characters.edit, "brigante", "forza", 9)
    prepared.do(quests.bring_in, quests.read(data, "guado"), "quest")
    scenes = prep.scenes_of(prepared.campaign, prepared.campaign.get(Quest, "quest"))
    assert [
        (png.name, png.scores.forza)
        for each in scenes
        for png, _cast in prep.cast_of(prepared.campaign, each)
    ] == [("Brigante", 9), ("Brigante (2)", 6)]


def test_a_newer_quest_file_says_so():
    with pytest.raises(Refusal) as caught:
        quests.read(b'{"fato_desk_quest": 99}', "x")
    assert caught.value.code is Cause.FILE_NEWER


@pytest.mark.parametrize(
    ("key", "cause"), [("to", "a scene that is not there"), ("check", "a Test that is not")]
)
def test_a_quest_file_with_a_broken_exit_is_refused_with_the_cause(prepared, key, cause):
    document = json.loads(quests.export(prepared.campaign, prepared.campaign.get(Quest, "quest")))
    document["scenes"][0]["scene"]["exits"][0][key] = "gone"
    with pytest.raises(Refusal) as caught:
        quests.read(json.dumps(document).encode(), "x")
    assert cause in explain(caught.value)


def leaves(value, path=()):
    yield path
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield from leaves(value[key], (*path, key))


def test_any_quest_file_is_imported_or_clearly_refused(prepared):
    good = quests.export(prepared.campaign, prepared.campaign.get(Quest, "quest"))
    spots = list(leaves(json.loads(good)))[1:]

    def spoiled(path, value):
        document = holder = json.loads(good)
        for key in path[:-1]:
            holder = holder[key]
        holder[path[-1]] = value
        return json.dumps(document).encode()

    values = st.none() | st.integers() | st.text() | st.lists(st.text(max_size=3), max_size=2)

    @given(
        st.binary()
        | st.integers(0, len(good)).map(lambda cut: good[:cut])
        | st.builds(spoiled, st.sampled_from(spots), values)
    )
    def read(data):
        draft = Draft(prepared.campaign)
        try:
            quests.bring_in(draft, quests.read(data, "x"))
        except Refusal as refusal:
            assert explain(refusal)
        else:
            assert len(prep.quests(draft)) == 2

    read()
