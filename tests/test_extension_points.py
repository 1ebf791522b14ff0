"""Adding a record, event, field or refusal fails here wherever it has not been handled."""

import ast
from collections import Counter
from pathlib import Path
from string import Formatter
from typing import get_args

import pytest

import fato_desk
from fato_desk.campaign.model import events
from fato_desk.campaign.model.event_traits import TRAITS, Home
from fato_desk.campaign.model.events import Event, Fact, Happened, What, Who, people_in
from fato_desk.campaign.model.ownership import AtTable, Owned
from fato_desk.campaign.model.records import KINDS, Record
from fato_desk.campaign.model.validation import BOUNDS
from fato_desk.rules.character import Character
from fato_desk.rules.house import FIGURES, HouseRules
from fato_desk.rules.refusal import Cause, Rule
from fato_desk.rules.stored import Stored
from fato_desk.ui.shell import pages
from fato_desk.wording.refusals import SENTENCES
from fato_desk.wording.terms import field_name

TREES = [ast.parse(path.read_bytes()) for path in Path(fato_desk.__file__).parent.rglob("*.py")]
NODES = [node for tree in TREES for node in ast.walk(tree)]


def calls_of(*names):
    for node in NODES:
        if isinstance(node, ast.Call) and getattr(node.func, "id", getattr(node.func, "attr", "")) in names:
            yield node


def test_every_event_and_record_is_listed_and_says_what_it_is():
    facts = {each for each in vars(events).values() if isinstance(each, type) and issubclass(each, Fact)}
    assert set(get_args(Event)) == facts - {Fact, events.AnyRolled}
    assert set(TRAITS) == {*What, *get_args(Event)} - {Happened}
    assert set(pages.HOMES) == set(Home)
    assert set(get_args(Record)) == set(KINDS.values())


def test_an_event_that_tells_a_before_and_an_after_says_how_it_amends():
    edits = [kind for kind in get_args(Event) if {"before", "after"} <= set(kind.__struct_fields__)]
    assert edits and [kind for kind in edits if kind.amending is Fact.amending] == []


class Bundle(Stored, frozen=True):
    owners: dict[str, Who | None]


class Parcel(Stored, frozen=True):
    label: str
    bundles: tuple[Bundle, ...]


def test_people_are_found_in_any_new_shape():
    who = Who("id", "Ilvara")
    assert list(people_in(Parcel("x", (Bundle({"a": None, "b": who}),)))) == [who]


def test_every_refusal_gives_the_facts_that_its_sentence_needs():
    checked = 0
    for call in calls_of("Refusal", "forbid"):
        code = call.args[0]
        if isinstance(code, ast.Attribute) and (kind := {"Cause": Cause, "Rule": Rule}.get(code.value.id)):
            blanks = {name for _text, name, *_rest in Formatter().parse(SENTENCES[kind[code.attr]]) if name}
            assert blanks <= {each.arg for each in call.keywords}, ast.unparse(call)
            checked += 1
    assert checked > 80


def test_every_field_has_a_name():
    written = (
        call.args[0] for call in calls_of("field_name", "require_range", "NumberField", "number") if call.args
    )
    not_typed_in = {"id", "scores", "offsets", "archived", "copy_in", "copy_of", "state"}
    fields = {
        *(each.value for each in written if isinstance(each, ast.Constant) and isinstance(each.value, str)),
        *(field for bounds in BOUNDS.values() for field in bounds),
        *set(Character.__struct_fields__) - not_typed_in,
        *FIGURES,
    }
    assert all(map(field_name, fields))
    assert set(FIGURES) == set(HouseRules.__struct_fields__) - {"id"}
    with pytest.raises(ValueError, match="novelty"):
        field_name("novelty")


def test_one_name_names_one_class():
    names = Counter(node.name for node in NODES if isinstance(node, ast.ClassDef) and node.name[0] != "_")
    assert [name for name, count in names.items() if count > 1] == []


def test_every_record_says_what_it_goes_with_or_is_known_to_stand_alone():
    """Those named here have an operation that removes them, or stay because the journal needs them."""
    alone = {name for name, kind in KINDS.items() if not issubclass(kind, Owned | AtTable)}
    assert alone == {
        *("character", "giocata", "quest", "memo", "post_draft"),
        *("trama", "place", "faction"),
        *("house", "ability", "origine", "action", "effect", "item"),
        *("disguise", "disclosure", "withheld"),
    }
