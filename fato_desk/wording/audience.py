"""The one door to the players. Whatever is meant for them is worded from what comes through it."""

from collections.abc import Iterable, Mapping
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from fato_desk.campaign.model import events as e
from fato_desk.campaign.model.event_traits import Reach, traits_of
from fato_desk.campaign.model.records import Giocata, Memo
from fato_desk.campaign.model.state import Campaign
from fato_desk.campaign.secrets import name_leaks
from fato_desk.rules.character import Character, Role
from fato_desk.rules.check import Term
from fato_desk.rules.effects import Effect
from fato_desk.wording.figures import listed
from fato_desk.wording.language import _
from fato_desk.wording.pasting import sayable

_VEILED = Term("", 0, secret=True)  # stands for every secret part of a sum


def is_veiled(*sums: Iterable[Term]) -> bool:
    """Whether its figures would show that something secret is at work."""
    return any(part.secret for parts in sums for part in parts)


def _veiled(parts: tuple[Term, ...]) -> tuple[Term, ...]:
    return (_VEILED,) if is_veiled(parts) else parts


def _without_secret_figures(event: e.Event) -> e.Event:
    if (
        isinstance(event, e.CheckRolled)
        and (rival := event.rival)
        and is_veiled(rival.check.modifiers, rival.check.bonuses)
    ):
        check = replace(rival.check, modifiers=(_VEILED,), bonuses=())
        event = replace(event, rival=replace(rival, check=check, outcome=replace(rival.outcome, scarto=None)))
    match event:
        case e.CheckRolled(check=check) if is_veiled(check.modifiers, check.bonuses):
            check = replace(check, modifiers=_veiled(check.modifiers), bonuses=_veiled(check.bonuses))
            return replace(event, check=check, outcome=replace(event.outcome, scarto=None))
        case e.ShotRolled(shot=shot):
            return replace(event, shot=replace(shot, modifiers=_veiled(shot.modifiers)))
        case e.MeleeRolled(opponent=opponent) if opponent and opponent.role is Role.PNG:
            return replace(event, opposing=None)
    return event


class Audience:
    """The players of one giocata. They see neither what was hidden as it happened nor what is hidden now."""

    def __init__(
        self, campaign: Campaign, giocata: str | None, names: Mapping[str, str] | None = None
    ) -> None:
        """`names` are what they call some PNGs, where that is no longer what the sheets say."""
        self._campaign, self._giocata, self._names = campaign, campaign.find(Giocata, giocata), names or {}
        self._took_part = {*self._giocata.seats, *self._giocata.departed} if self._giocata else set()

    @classmethod
    def at_table(cls, campaign: Campaign) -> "Audience":
        return cls(campaign, campaign.place[0])

    def sees(self, who: e.Who) -> e.Who | None:
        """As they know it."""
        campaign, character = self._campaign, self._campaign.find(Character, who.id)
        if who.hidden:
            return None
        if (character or who).role is Role.PNG and who.id not in self._took_part:
            return None  # they have not met it here, and elsewhere it may be a secret
        disguise = campaign.disguise(who.id, self._giocata.id if self._giocata else None)
        if disguise.hidden:
            return None
        name = (
            disguise.cover
            or self._names.get(who.id)
            or (character.name if character else who.cover or who.name)
        )
        # Its gender could give the cover away.
        return e.Who(
            who.id, sayable(name), who.role, gender=None if disguise.cover else (character or who).gender
        )

    def knows(self, character: str) -> e.Who | None:
        found = self._campaign.get(Character, character)
        return self.sees(e.Who(found.id, found.name, found.role))

    def _renamed(self, value: Any) -> Any:
        if isinstance(value, e.Who):
            return self.sees(value)
        if isinstance(value, tuple):
            return tuple(filter(None, map(self._renamed, value)))
        if not isinstance(value, Struct):
            return value
        parts = {name: self._renamed(getattr(value, name)) for name in e.fields_with_people(type(value))}
        lost = any(getattr(value, name) and not parts[name] for name in parts if name in _ESSENTIAL)
        return None if lost else replace(value, **parts)

    def hears(self, event: e.Event) -> e.Event | None:
        """Nothing, unless its kind is public."""
        if event.secret or traits_of(event).reach is Reach.FATO:
            return None
        if isinstance(event, e.Disclosed):
            return self.hears(event.event)
        if isinstance(event, e.Posted):
            return None if event.to else replace(event, people=self._renamed(event.people))
        if isinstance(event, e.ItemMoved) and event.who.role is Role.PNG:
            from_a_pg = event.giver and event.giver.role is Role.PG
            if not from_a_pg and event.handling is not e.Handling.USED:
                return None  # what a PNG carries is for them to find out
        if isinstance(event, e.Requested):
            event = replace(event, setup=replace(event.setup, purpose=self._masked(event.setup.purpose)))
        elif isinstance(event, e.Roll | e.GroupTallied):
            event = replace(event, purpose=self._masked(event.purpose))
        heard: e.Event | None = self._renamed(_without_secret_figures(event))
        if heard is None and isinstance(event, e.Roll) and (wound := e.wound_of(event)):
            heard = self._renamed(wound)  # they feel the blow of one whom they cannot see
        if isinstance(heard, e.MeleeRolled) and heard.opponent is None:
            return replace(heard, need=None)  # it would be the figure of one whom they cannot see
        return heard

    def reads(self, memo: Memo | None) -> str:
        return memo.text if memo and memo.public else ""

    def notices(self, effects: Iterable[Effect]) -> list[Effect]:
        return [each for each in effects if not each.secret]

    def _slips(self, text: str) -> list[name_leaks.NameLeak]:
        return name_leaks.find(self._campaign, self._giocata, text) if text and self._giocata else []

    def _name_for(self, people: list[str]) -> str:
        """Several have one only if they share a cover."""
        known = list(filter(None, map(self.knows, people)))
        if len(known) == 1:
            return known[0].name
        giocata = self._giocata.id if self._giocata else None
        covers = {self._campaign.disguise(who.id, giocata).cover_as_typed for who in known}
        return sayable(covers.pop()) if len(covers) == 1 else _("someone")

    def _masked(self, text: str) -> str:
        """A roll's purpose is jotted down in a hurry, and goes out unread."""
        for slip in reversed(self._slips(text)):
            text = text[: slip.start] + self._name_for(slip.people) + text[slip.end :]
        return text

    def would_learn(self, text: str) -> list[str]:
        return list(dict.fromkeys(slip.name for slip in self._slips(text)))

    def warning_about(self, text: str) -> str:
        if names := self.would_learn(text):
            return _("It names {names}, whom the players do not know by that name.", names=listed(names))
        return ""


# An event that loses one of these to the door is about someone whom the players cannot see.
_ESSENTIAL = {"who", "people", "throw", "shift", "shifts", "was_on"}
