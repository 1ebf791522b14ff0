"""What a player's post says that its character does. It only shapes a proposal, which the Fato sees."""

import re
from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

from fato_desk.campaign.model import mentions
from fato_desk.campaign.model.mentions import Mention
from fato_desk.campaign.model.records import ChatPost
from fato_desk.campaign.model.state import Campaign
from fato_desk.campaign.table import sides
from fato_desk.rules.character import Character
from fato_desk.rules.characteristics import Characteristic
from fato_desk.rules.melee import Action, Move

# A capital inside a sentence tells "usa Mira" from "prende la mira" and from "Mira con cura".
_CHARACTERISTIC = rf"[\w,] [(\[]?({'|'.join(each.capitalize() for each in Characteristic)})\b"
_ATTACKS = (
    r"attacc|contrattacc|colpi[sr]|affond[ae]|fend|scocc|trafig|infilz|ferisc|ferir|assal|abbatt|pugnal"
    r"|infier|caric|incalz|scagli|avvent"
    r"|(?:lancia|getta|tira|mira|mena|vibra|cala|pianta)\w* (?:\w+ ){0,2}?(?:al|su|contro|addosso)"
)
_DEFENDS = r"par[ao]\b|parar|parat|schiv|blocc|devi[ao]|evit|scans"
_DENIED = r"(?:non|senza) (?:\w+ ){0,2}?"
_MOVE = rf"(?i)\b(?P<denied>{_DENIED})?(?:(?P<attack>{_ATTACKS})|{_DEFENDS})"
_CLAUSE_END = re.compile(r"[.,:;!?]|\b(?:poi|mentre|per|ma|quindi|che)\b", re.IGNORECASE)
_GOES_ON = r"(?i)\b(?:ancora|di nuovo|nuovamente|insiste|continua)\b"
_ORDINALS = ("prim", "second", "terz", "quart", "quint", "sest")


class Intent(NamedTuple):
    named: tuple[str, ...] = ()  # the foes, whether they stand or not
    attacked: tuple[str, ...] = ()  # those named after a word for attacking
    fended_off: tuple[str, ...] = ()  # those named after a word for defending
    attacks: bool = False
    may_defend: bool = True  # it says so, or there is no post to say otherwise
    refuses_to_attack: bool = False
    stays_on_its_foe: bool = True  # it says so, or there is no post to say otherwise
    actions: tuple[Action, ...] = ()
    characteristic: Characteristic | None = None

    def points_away_from(self, target: str | None, attackers: Sequence[str | None] = ()) -> bool:
        """Say whether the post may mean someone else, or no attack. It may well name its own `attackers`."""
        if self.attacked:
            return self.attacked[-1] != target
        return self.refuses_to_attack or bool(set(self.named) - {target, *attackers, *self.fended_off})

    def actions_for(self, move: Move) -> tuple[str, ...]:
        """An action that suits either move is taken for the one that it gives dice to."""
        return tuple(
            each.id
            for each in self.actions
            if each.suits(move) and (each.split(move)[0] or move is Move.ATTACK)
        )


def _foes_named(campaign: Campaign, character: str, text: str) -> list[Mention]:
    """Players also call Brigante 2 "il secondo brigante"."""
    foes = campaign.existing(Character, sides.foes_of(campaign, character))
    names = [(each.id, campaign.disguise(each.id).cover or each.name) for each in foes]
    by_ordinal = [
        (id, f"{stem}{ending} {kind}")
        for id, name in names
        for number, stem in enumerate(_ORDINALS, 1)
        if (kind := name.removesuffix(f" {number}")) != name
        for ending in "oa"
    ]
    whole = (each for each in mentions.find(text, by_ordinal) if " " in text[each.start : each.end])
    found = [*whole, *mentions.at_table(campaign, text)]
    return sorted((each for each in found if each.id in dict(names)), key=lambda each: each.start)


def _objects_of(move: re.Match[str], later: re.Match[str] | None, named: Sequence[Mention]) -> list[str]:
    """Return those named between the move and the end of its clause, or the next move."""
    ends = (later, _CLAUSE_END.search(move.string, move.end()))
    end = min((each.start() for each in ends if each), default=len(move.string))
    return [each.id for each in named if move.end() <= each.start < end]


def of(campaign: Campaign, character: str, lines: Sequence[ChatPost]) -> Intent:
    text = " ".join(each.said.text for each in lines if each.said.is_action)
    if not text:
        return Intent()
    named, moves = _foes_named(campaign, character, text), list(re.finditer(_MOVE, text))
    made = [(move, _objects_of(move, later, named)) for move, later in zip_longest(moves, moves[1:])]
    attacks = [objects for move, objects in made if move["attack"] and not move["denied"]]
    defences = [objects for move, objects in made if not move["attack"] and not move["denied"]]
    known = {each.id: each for each in campaign.all(Action)}
    found = mentions.find(text, ((each.id, each.name) for each in known.values()))
    capitalised = dict.fromkeys(each.id for each in found if text[each.start].isupper())
    characteristic = re.search(_CHARACTERISTIC, text)
    return Intent(
        tuple(each.id for each in named),
        tuple(objects[0] for objects in attacks if objects),
        tuple(objects[0] for objects in defences if objects),
        bool(attacks),
        bool(defences),
        not attacks and any(move["attack"] for move in moves),
        bool(re.search(_GOES_ON, text)),
        tuple(known[each] for each in capitalised),
        Characteristic(characteristic[1].lower()) if characteristic else None,
    )
