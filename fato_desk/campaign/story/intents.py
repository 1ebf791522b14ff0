"""What a player's post says that its character does. It only shapes a proposal, which the Fato sees."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from fato_desk.campaign.model import mentions
from fato_desk.campaign.model.records import ChatPost
from fato_desk.campaign.model.state import Campaign
from fato_desk.campaign.rolls import suggestions
from fato_desk.campaign.story import chat_posts
from fato_desk.rules.characteristics import Characteristic
from fato_desk.rules.melee import Action, Move

# A capital inside a sentence tells "usa Mira" from "prende la mira" and from "Mira con cura".
_CHARACTERISTIC = re.compile(rf"[\w,] [(\[]?({'|'.join(each.capitalize() for each in Characteristic)})\b")


class Intent(NamedTuple):
    foes: tuple[str, ...] = ()  # in the order named
    actions: tuple[Action, ...] = ()
    characteristic: Characteristic | None = None

    def target(self, attackers: Sequence[str | None]) -> str | None:
        """A post answers its `attackers` first, so it is after another foe if it names one."""
        others = [each for each in self.foes if each not in attackers]
        return next(reversed(others or self.foes), None)

    def actions_for(self, move: Move) -> tuple[str, ...]:
        """An action that suits either move is taken for the one that it gives dice to."""
        return tuple(
            each.id
            for each in self.actions
            if each.suits(move) and (each.split(move)[0] or move is Move.ATTACK)
        )


def of(campaign: Campaign, character: str, open_posts: Sequence[ChatPost]) -> Intent:
    own = (each for each in open_posts if each.character == character and each.said.is_action)
    text = " ".join(each.said.text for each in own if not chat_posts.is_answered(campaign, each))
    if not text:
        return Intent()
    standing = suggestions.foes_in_sight(campaign, character)
    named = (each.id for each in mentions.at_table(campaign, text))
    known = {each.id: each for each in campaign.all(Action)}
    found = mentions.find(text, ((each.id, each.name) for each in known.values()))
    capitalised = dict.fromkeys(each.id for each in found if text[each.start].isupper())
    characteristic = _CHARACTERISTIC.search(text)
    return Intent(
        tuple(each for each in named if each in standing),
        tuple(known[each] for each in capitalised),
        Characteristic(characteristic[1].lower()) if characteristic else None,
    )
