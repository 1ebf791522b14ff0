"""Names link by themselves, never to the wrong one, and through renames."""

import pytest

from fato_desk.campaign.model import links
from fato_desk.campaign.model.quest_records import Quest, Scene
from fato_desk.campaign.model.records import Note
from fato_desk.campaign.model.story_records import Faction, Memo, Place
from fato_desk.campaign.quests import prep
from fato_desk.campaign.roster import characters
from fato_desk.campaign.secrets import disguises
from fato_desk.campaign.story import appearances, memos, world
from fato_desk.rules.character import Character, Role


@pytest.fixture
def realm(game):
    for id, name in {
        "corvin": "Corvin Ashe",
        "ada": "Ada Neri",
        "ezio": "Ezio Neri",
        "berta": "Donna Berta",
    }.items():
        game.do(characters.create, Character(id, name, Role.PNG))
    game.do(characters.create, Character("rosa", "Rosa", other_names="La Rossa"))
    game.do(world.add, Place("urden", "Urdenryck"))
    game.do(world.add, Place("varrow", "Varrow", "Città Vecchia"))
    game.do(world.add, Place("ponte", "Ponte di Varrow"))
    game.do(world.add, Faction("gilda", "Gilda del Sale"))
    game.do(disguises.set_cover, "corvin", "il mercante grigio")
    return game


@pytest.mark.parametrize(
    ("text", "linked"),
    [
        ("Le rive dell'Urdenryck e dell’URDENRYCK", ["urden", "urden"]),
        ("Dal Ponte di Varrow a Varrow, la citta vecchia", ["ponte", "varrow", "varrow"]),
        ("Corvin tace, e poi Ashe ride", ["corvin", "corvin"]),
        ("La borsa del mercante grigio", ["corvin"]),
        ("Arriva Neri, con Ada", ["ada"]),
        ("Arrivano Mara Ashe e Corvin Blake", []),
        ("Una rosa per Rosa, sorella della Rossa, dalla cappa rossa", ["rosa", "rosa"]),
        ("Donna, chiama Berta. Sale sul carro della gilda del sale", ["berta", "gilda"]),
        ("Il mercante. Grigio è il cielo", []),
    ],
)
def test_a_name_links_only_where_it_can_mean_nothing_else(realm, text, linked):
    assert [each.id for each in links.find(realm.campaign, text)] == linked


def test_a_name_that_two_things_have_links_to_neither(realm):
    realm.do(world.add, Faction("casa", "La Casa", "Varrow"))
    assert links.find(realm.campaign, "Va a Varrow") == []


def named_in(game, kind):
    return [[each.id for each in links.in_record(game.campaign, text)] for text in game.campaign.all(kind)]


def test_a_link_survives_a_rename_an_edit_a_namesake_and_undo(realm):
    realm.do(prep.add, Quest("q", "Quest"))
    realm.do(prep.add, scene := Scene("s", "Scena", "q"))
    realm.do(prep.write, scene, "notes", "Ilvara conosce Varrow")
    realm.do(memos.add, "Ilvara mente")
    (memo,) = realm.campaign.all(Memo)
    realm.do(characters.edit, "ilvara", "name", "Selva")
    realm.do(world.edit, "varrow", "name", "Varrovia")
    realm.do(characters.create, Character("other", "Ilvara"))
    realm.do(memos.edit, memo.id, text="Ilvara mente ancora")
    assert (named_in(realm, Memo), named_in(realm, Note)) == ([["ilvara"]], [["ilvara", "varrow"]])
    assert appearances.texts_naming(realm.campaign, "other") == ([], [])
    assert [each.id for each in links.find(realm.campaign, "Ilvara arriva")] == ["other"]
    for _step in range(4):
        realm.file.undo()
    assert (named_in(realm, Memo), named_in(realm, Note)) == ([["ilvara"]], [["ilvara", "varrow"]])


def test_a_note_about_the_cover_stays_under_the_png_once_the_cover_is_lifted(realm):
    realm.do(memos.add, "Il mercante grigio paga in oro")
    realm.do(disguises.set_cover, "corvin", "")
    assert named_in(realm, Memo) == [["corvin"]]
    assert links.find(realm.campaign, "Un mercante grigio") == []


def test_being_present_is_told_from_being_mentioned(realm):
    realm.do(characters.set_factions, "berta", ["gilda"])
    for name, people in (("Prima", ["dorrek", "berta"]), ("Seconda", ["dorrek"])):
        realm.start(name, people)
        realm.post("Tutti parlano di Berta.")
    present = appearances.where_present(realm.campaign, "berta").giocate
    entries = realm.file.journal.posts_with(links.key_words(realm.campaign, "berta"), 9)
    mentioned = appearances.posts_naming(realm.campaign, "berta", entries, present)
    assert ([each.name for each in present], [each.giocata for each in mentioned]) == (
        ["Prima"],
        [realm.campaign.live_id],
    )
    assert appearances.where_present(realm.campaign, "gilda").giocate == present
