"""A trama goes to another Fato, and comes back."""

import json
from datetime import date

import pytest
from msgspec.structs import replace

from fato_desk.campaign.model.quest_records import Quest, Scene
from fato_desk.campaign.model.records import Giocata
from fato_desk.campaign.model.story_records import Memo, Trama
from fato_desk.campaign.quests import playing, prep
from fato_desk.campaign.roster import characters
from fato_desk.campaign.secrets import knowledge
from fato_desk.campaign.story import memos, trame, world
from fato_desk.campaign.table import giocate, seating
from fato_desk.exchange import trama_report
from fato_desk.exchange.document import as_plain
from fato_desk.exchange.handover import describing, merging, trama_file
from fato_desk.exchange.quest_text import outline, reading, rich_text
from fato_desk.rules.character import Character, Role
from fato_desk.rules.refusal import Cause, Refusal
from fato_desk.store import file
from tests.documents import MILL
from tests.exchange.test_spreadsheets import take
from tests.game import PARTY, Game


@pytest.fixture
def first(game):
    """One evening of the trama is played, and one of another."""
    for id, name in (("altra", "Altra storia"), ("sale", "Il sale")):
        game.do(world.add, Trama(id, name, date.today()))
    game.start("Altrove", ["teodrin", "brigante"])
    game.do(giocate.edit, game.campaign.live_id, trama="altra")
    game.do(memos.add, "Il tesoro è nel pozzo")
    game.post("Nevica.")
    game.do(giocate.close)
    game.do(reading.take, outline.of(rich_text.from_text(MILL, "")), "Il mulino fermo")
    game.do(characters.create, Character("corvin", "Corvin Ashe", Role.PNG))
    game.start("Cena", ["dorrek", "ilvara"])
    quest = game.campaign.all(Quest)[0]
    game.do(giocate.edit, game.campaign.live_id, trama="sale")
    game.do(playing.play, quest.scenes[0])  # which files the quest under the trama
    game.do(seating.join, ["corvin"], cover="il mercante grigio")
    game.hurt("corvin", 3)
    game.do(memos.add, "Trovare il cuneo", is_thread=True)
    game.post("Piove.")
    game.do(giocate.close, {"dorrek": giocate.Reward(2, "")})
    return game


@pytest.fixture
def second(tmp_path):
    file.create(path := tmp_path / "second.fato")
    yield (game := Game(path))
    game.file.close()


def send(game):
    made = []
    game.do(lambda draft: made.append(trama_file.send(draft, "sale", game.file.journal.of_giocata)))
    return made[0]


def compare(game, data):
    return merging.compare(game.campaign, trama_file.read(data, "sale.fatotrama"))


def receive(game, data, *, takes_theirs=None):
    merge = compare(game, data)
    choices = {each.key: takes_theirs for each in merge.conflicts if takes_theirs is not None}
    game.do(merging.take, merge, choices, game.file.journal.of_giocata)


def report(game):
    story = trame.StorySoFar(game.campaign, game.campaign.get(Trama, "sale"))
    return as_plain(trama_report.for_the_staff(story, game.file.journal.last_post))


def memo(game, start):
    return next(each for each in game.campaign.all(Memo) if each.text.startswith(start))


def play_an_evening(game):
    game.start("Guado", [game.named("Dorrek"), "corvin"])
    game.do(giocate.edit, game.campaign.live_id, trama="sale")
    game.hurt(game.named("Dorrek"), 2)
    game.do(knowledge.give_in_esito, memo(game, "Nella ruota").id, [game.named("Dorrek")])
    game.post("Il mercante scappa.")
    game.do(giocate.close, {game.named("Dorrek"): giocate.Reward(3, "")})


def test_the_other_fato_gets_the_trama_as_it_stands(first, second):
    receive(second, send(first))
    second.reopen()
    assert report(second) == report(first)
    assert "Corvin Ashe, as «il mercante grigio»" in report(second)
    assert (second.level("corvin"), second.campaign.balance("dorrek")) == (first.level("corvin"), 2)
    (giocata,) = second.campaign.all(Giocata)
    assert (giocata.scene, "Piove." in second.resoconto(giocata.id)) == (
        first.campaign.all(Quest)[0].scenes[0],
        True,
    )


def test_the_file_holds_nothing_of_another_trama(first):
    text = send(first).decode()
    assert [each for each in ("Altr", "tesoro", "Nevica", "Teodrin", "Brigante") if each in text] == []


def test_an_evening_played_elsewhere_comes_back_once_and_is_one_step(first, second):
    receive(second, send(first))
    play_an_evening(second)
    data, before = send(second), first.snapshot()
    assert compare(first, data).conflicts == []
    receive(first, data)
    assert report(first) == report(second)
    assert (first.level("dorrek"), first.campaign.balance("dorrek")) == (second.level("dorrek"), 5)
    assert [
        first.resoconto(each.id).count("Piove.")
        for each in first.campaign.all(Giocata)
        if each.name == "Cena"
    ] == [1]
    once = first.snapshot()
    receive(first, data)
    assert first.snapshot() == once
    first.file.undo()
    assert first.snapshot() == before


def test_an_older_file_does_not_take_back_what_followed(first, second):
    older = send(first)
    first.hurt("corvin", 1)
    receive(second, send(first))
    receive(second, older)
    assert second.level("corvin") == first.level("corvin")


def test_changes_to_different_things_are_both_kept(first, second):
    receive(second, send(first))
    clue = memo(first, "Nella ruota").id
    first.do(characters.edit, "corvin", "name", "Corvin il Grigio")
    first.do(knowledge.flip, clue, "ilvara", "")
    second.hurt("corvin", 1)
    second.do(knowledge.flip, clue, "dorrek", "")
    second.do(memos.delete, memo(second, "Trovare").id)
    receive(first, send(second))
    assert (first.campaign.sheet("corvin").name, first.level("corvin")) == (
        "Corvin il Grigio",
        second.level("corvin"),
    )
    assert set(first.campaign.get(Memo, clue).known_to) == {"dorrek", "ilvara"}
    assert memos.open_threads(first.campaign) == []


@pytest.mark.parametrize("takes_theirs", [False, True])
def test_where_both_changed_one_thing_the_fato_must_choose_and_one_who_is_overruled_is_asked_too(
    first, second, takes_theirs
):
    receive(second, send(first))
    first.hurt("corvin", 1)
    second.hurt("corvin", 2)
    levels, data = (first.level("corvin"), second.level("corvin")), send(second)
    assert (
        first.refused(merging.take, compare(first, data), {}, first.file.journal.of_giocata)
        is Cause.CHOICE_MISSING
    )
    receive(first, data, takes_theirs=takes_theirs)
    back = send(first)
    assert len(compare(second, back).conflicts) == (not takes_theirs)
    receive(second, back, takes_theirs=True)
    assert first.level("corvin") == second.level("corvin") == levels[takes_theirs]


def test_a_pg_that_both_entered_is_one_pg(first, second):
    second.do(characters.create, Character("his-own", "dorrek", scores=PARTY[0].scores))
    receive(second, send(first), takes_theirs=True)
    play_an_evening(second)
    receive(first, send(second))
    for game in (first, second):
        assert [each.name for each in game.campaign.all(Character)].count("Dorrek") == 1
    assert (first.level("dorrek"), memo(first, "Nella ruota").known_to) == (
        second.level("his-own"),
        ("dorrek",),
    )


@pytest.mark.parametrize("copies", [1, 2])
def test_a_giocata_under_way_goes_on_at_the_other_table(first, second, copies):
    first.start("Guado", ["dorrek", "corvin"])
    first.do(seating.add_copies, "brigante", copies)
    seated, id = first.seated(), first.campaign.live_id
    receive(second, send(first))
    second.do(giocate.resume, id)
    assert (second.seated(), first.campaign.live) == (seated, None)


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda body: body | {"fato_desk_trama": 99}, Cause.FILE_NEWER),
        (lambda body: body | {"records": {}}, Cause.NOT_A_TRAMA),
        (
            lambda body: body | {"records": body["records"] | {"house/house": {"id": "house"}}},
            Cause.NOT_A_TRAMA,
        ),
        (lambda body: {"fato_desk_quest": 3}, Cause.NOT_A_TRAMA),
    ],
)
def test_a_file_that_is_not_a_sound_trama_is_refused(first, damage, cause):
    with pytest.raises(Refusal) as caught:
        trama_file.read(json.dumps(damage(json.loads(send(first)))).encode(), "sale.fatotrama")
    assert caught.value.code is cause


def test_a_pg_that_both_wounded_is_one_question(first, second):
    receive(second, send(first))
    first.hurt("dorrek", 1)
    second.hurt("dorrek", 2)
    assert [each.key for each in compare(first, send(second)).conflicts] == ["character/dorrek"]


@pytest.mark.parametrize("deleted_here", [False, True])
@pytest.mark.parametrize("stays", [False, True])
def test_a_scene_that_one_deleted_and_the_other_rewrote_is_one_choice(first, second, deleted_here, stays):
    receive(second, send(first))
    deleter, writer = (first, second) if deleted_here else (second, first)
    gora, canneto, _macina = prep.scenes_of(first.campaign, first.campaign.all(Quest)[0])
    deleter.do(prep.delete, canneto)
    writer.do(prep.write, canneto, "text", "Piove.")
    data = send(second)
    assert [each.key for each in compare(first, data).conflicts] == [f"scene/{canneto.id}"]
    receive(first, data, takes_theirs=stays is deleted_here)
    assert (canneto.id in first.campaign.all(Quest)[0].scenes, first.campaign.note(canneto.id, "text")) == (
        stays,
        "Piove." * stays,
    )
    if not deleted_here:
        assert (first.campaign.get(Scene, gora.id).exits == gora.exits) is stays


def test_a_scene_that_only_one_deleted_stays_deleted(first, second):
    receive(second, send(first))
    first.do(prep.delete, first.campaign.get(Scene, first.campaign.all(Quest)[0].scenes[1]))
    receive(first, send(second))
    receive(second, send(first))
    assert [len(each.campaign.all(Scene)) for each in (first, second)] == [2, 2]


def test_two_of_one_name_can_stay_two_and_the_sender_is_not_renamed_unasked(first, second):
    first.do(world.edit, "sale", "text", "Corvin Ashe mente.")
    second.do(characters.create, Character("other", "Corvin Ashe", Role.PNG))
    merge = merging.compare(second.campaign, trama_file.read(send(first), ""), apart={"corvin"})
    second.do(merging.take, merge, {}, second.file.journal.of_giocata)
    assert [second.campaign.sheet(each).name for each in ("other", "corvin")] == [
        "Corvin Ashe",
        "Corvin Ashe (2)",
    ]
    assert [each.contested for each in compare(first, send(second)).conflicts] == [("name",)]
    assert b'"other"' not in send(second)


def test_a_pg_that_both_have_can_take_the_senders_pe_and_they_do_not_come_back(first, second):
    first.do(take, "Nome;PE\nDorrek;14")
    second.do(characters.create, replace(PARTY[0], id="his-own"))
    receive(second, send(first), takes_theirs=True)
    receive(first, send(second))
    assert (first.campaign.balance("dorrek"), second.campaign.balance("his-own")) == (14, 14)


def test_a_change_is_shown_before_and_after_under_the_name_known_here(first, second):
    receive(second, send(first))
    second.do(characters.edit, "corvin", "name", "Il Grigio")
    merge = compare(first, send(second))
    theirs = describing.with_theirs(first.campaign, merge)
    assert list(describing.changes(first.campaign, theirs, merge.arrivals)) == [
        "Corvin Ashe: Name: Corvin Ashe → Name: Il Grigio"
    ]
