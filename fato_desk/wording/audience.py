"""Whatever is meant for the players is worded from what `Audience` lets through.

`hears` gives an event, and `sheet` a character, as the players know it. Where a secret cannot be left out
without lying, as with a PG's Vitalità, the truth comes through, and the two `gives_away` methods say so.
"""

from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from fato_desk.campaign.model import events as e
from fato_desk.campaign.model.event_traits import Reach, traits_of
from fato_desk.campaign.model.events import What
from fato_desk.campaign.model.records import Aspect, Giocata
from fato_desk.campaign.model.state import Campaign
from fato_desk.campaign.model.story_records import Cover, Memo
from fato_desk.campaign.secrets import name_leaks, untold
from fato_desk.campaign.secrets.untold import Giveaway
from fato_desk.rules.character import Character, Role
from fato_desk.rules.characteristics import Task
from fato_desk.rules.check import Check, Outcome, Term
from fato_desk.rules.gauges import Gauge
from fato_desk.rules.melee import Pool, against_check
from fato_desk.rules.sheet import Sheet
from fato_desk.wording import articles
from fato_desk.wording.figures import listed
from fato_desk.wording.language import N_, _
from fato_desk.wording.pasting import sayable, with_speech
from fato_desk.wording.terms import term

_VEILED = (Term("", 0, secret=True),)  # stands for a sum whose figures would show a secret
_ESSENTIAL = {"who", "people", "throw", "shift", "shifts", "was_on"}  # without these an event is not told
_WARNINGS = {
    None: N_("A roll shows that a secret effect is at work on {names}."),
    Aspect.EFFECTS: N_("It shows that an effect on {names} has ended, which the players were not told."),
    Aspect.ITEMS: N_("It shows that an item of {names} is gone, which the players were not told."),
}
_ABOUT_A_GAUGE = N_("It shows the {gauge} of {names}, which changed without the players being told.")


def is_veiled(parts: Iterable[Term]) -> bool:
    return any(part.secret for part in parts)


def warning_of(giveaways: Iterable[Giveaway]) -> str:
    people: dict[Aspect | None, list[str]] = {}
    for each in giveaways:
        people.setdefault(each.aspect, []).append(each.who.name)

    def sentence(aspect: Aspect | None) -> str:
        names = listed(dict.fromkeys(people[aspect]))
        if aspect is None or aspect in _WARNINGS:
            return _(_WARNINGS[aspect], names=names)
        return _(_ABOUT_A_GAUGE, gauge=term(Gauge(aspect)), names=names)

    return articles.fitted(
        " ".join(map(sentence, people)), (name for each in people.values() for name in each)
    )


class Audience:
    """The players of one giocata see neither what was hidden as it happened nor what is hidden now."""

    def __init__(
        self,
        campaign: Campaign,
        giocata: str | None,
        entries: Iterable[e.Entry] = (),
        names: Mapping[str, str] | None = None,
    ) -> None:
        """`entries` are about to be told. `names` override the names that the PNGs' sheets now have."""
        self._campaign, self._giocata, self._names = campaign, campaign.find(Giocata, giocata), names or {}
        self._took_part = {*self._giocata.seats, *self._giocata.departed} if self._giocata else set()
        self._unticked_effects = {
            (who.id, entry.event.effect.name)
            for entry in entries
            if isinstance(entry.event, e.EffectGiven) and untold.is_withheld(campaign, entry)
            for who in entry.event.people
        }

    @classmethod
    def at_table(cls, campaign: Campaign, entries: Iterable[e.Entry] = ()) -> "Audience":
        return cls(campaign, campaign.live_id, entries)

    def sees(self, who: e.Who) -> e.Who | None:
        campaign, character = self._campaign, self._campaign.find(Character, who.id)
        if (character or who).role is Role.PNG and who.id not in self._took_part:
            return None  # they have not met it here, and elsewhere it may be a secret
        disguise = campaign.disguise(who.id, self._giocata.id if self._giocata else None)
        if who.hidden or disguise.hidden:
            return None
        last_known = character.name if character else who.cover or who.name
        name = disguise.cover or self._names.get(who.id) or last_known
        gender = None if disguise.cover else (character or who).gender  # it could give the cover away
        return e.Who(who.id, sayable(name), who.role, gender=gender)

    def knows(self, character: str) -> e.Who | None:
        found = self._campaign.get(Character, character)
        return self.sees(e.Who(found.id, found.name, found.role))

    def sheet(self, character: str) -> Sheet | None:
        """Return the character's sheet with only the name, effects and items that the players know."""
        if (who := self.knows(character)) is None:
            return None
        true = self._campaign.get(Character, character)
        state = replace(true.state, effects=tuple(each for each in true.state.effects if not each.secret))
        known = self._campaign.untold(character).known_quantities(true.items)
        items = tuple(
            replace(
                each,
                quantity=known[each.id],
                effect=None if each.effect and each.effect.secret else each.effect,
            )
            for each in true.items
            if known[each.id]
        )
        return self._campaign.sheet_of(
            replace(true, name=who.name, gender=who.gender, state=state, items=items)
        )

    def _is_unknown(self, who: e.Who, effect: str) -> bool:
        bearer = self._campaign.find(Character, who.id)
        borne = self._campaign.sheet_of(bearer).effects if bearer else ()
        return (who.id, effect) in self._unticked_effects or any(
            each.secret and each.name == effect for each in borne
        )

    def _known(self, who: e.Who, parts: tuple[Term, ...]) -> tuple[Term, ...]:
        return tuple(each for each in parts if not each.secret and not self._is_unknown(who, each.name))

    def _known_check(self, who: e.Who, check: Check, true: Outcome, veil: bool) -> dict[str, Any]:
        """Use the figures that the players expect if those give the same degree, and otherwise none."""
        known = replace(
            check, modifiers=self._known(who, check.modifiers), bonuses=self._known(who, check.bonuses)
        )
        expected = known.judge(true.die)
        if known == check or (expected.degree is true.degree and not veil):
            return {"check": known, "outcome": expected}
        return {"check": replace(known, modifiers=_VEILED), "outcome": replace(true, scarto=None)}

    def _known_test(self, roll: e.CheckRolled, who: e.Who, veil: bool = False) -> e.CheckRolled:
        known = replace(roll, **self._known_check(who, roll.check, roll.outcome, veil))
        if (rival := roll.rival) is None:
            return known
        rival = replace(rival, **self._known_check(rival.who, rival.check, rival.outcome, veil))
        if not veil and against_check(known.outcome, rival.outcome) is not rival.verdict:
            return self._known_test(roll, who, veil=True)
        return replace(known, rival=rival)

    def _known_pool(self, who: e.Who, pool: Pool) -> Pool:
        return pool if self._known(who, pool.terms) == pool.terms else replace(pool, extras=_VEILED)

    def _known_throw(self, throw: e.Throw) -> e.Throw:
        return replace(throw, pool=self._known_pool(throw.who, throw.pool))

    def _with_known_figures(self, event: e.Event) -> e.Event:
        match event:
            case e.CheckRolled(who=who) if who:
                return self._known_test(event, who)
            case e.ShotRolled(who=who, shot=shot):
                known = replace(shot, modifiers=self._known(who, shot.modifiers))
                return replace(
                    event,
                    shot=known if known.hits(event.die) == event.hit else replace(known, modifiers=_VEILED),
                )
            case e.MeleeRolled(opposing=opposing):
                theirs = self._known_throw(opposing) if opposing and opposing.who.role is Role.PG else None
                return replace(event, throw=self._known_throw(event.throw), opposing=theirs)
            case e.GaugeMoved(cause=cause) if cause and self._is_unknown(event.shift.who, cause):
                return replace(event, cause="")
        return event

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
        """Return the event as the players know it, or None. Whether its line is ticked is not asked here."""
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
        if (
            isinstance(event, e.Happened)
            and event.ends_an_effect
            and (event.people[0].id, event.name) in self._unticked_effects
        ):
            return None
        if isinstance(event, e.Requested):
            event = replace(event, setup=replace(event.setup, purpose=self.masked(event.setup.purpose)))
        elif isinstance(event, e.Learnt):
            event = replace(event, text=with_speech(self.masked(event.text)))
        elif isinstance(event, e.Roll | e.GroupTallied):
            event = replace(event, purpose=self.masked(event.purpose))
        heard: e.Event | None = self._renamed(self._with_known_figures(event))
        if heard is None and isinstance(event, e.Roll) and (wound := e.wound_of(event)):
            heard = self._renamed(wound)  # they feel the blow of one whom they cannot see
        if isinstance(heard, e.MeleeRolled) and heard.opponent is None:
            return replace(heard, need=None)  # it would be the figure of one whom they cannot see
        return heard

    def was_told(self, entry: e.Entry) -> e.Event | None:
        return None if untold.is_withheld(self._campaign, entry) else self.hears(entry.event)

    def reads(self, memo: Memo | None) -> str:
        return memo.text if memo and memo.public else ""

    def _untold(self, who: e.Who, aspect: Aspect, at: datetime | None = None) -> list[Giveaway]:
        is_shown = who.role is Role.PG or aspect in (Aspect.VITALITA, Aspect.EFFECTS)
        found = untold.showing(self._campaign, who.id, aspect, at) if is_shown else ()
        return [Giveaway(who, aspect, found)] if found else []

    def sheet_gives_away(self, character: str, *aspects: Aspect) -> list[Giveaway]:
        who = self.knows(character) if self._campaign.untold(character).changes else None
        return [each for aspect in aspects for each in self._untold(who, aspect)] if who else []

    def line_gives_away(self, heard: e.Event, when: datetime) -> list[Giveaway]:
        unsaid = [each.shift for each in e.gauge_moves(heard) if each.is_a_harmless_blow]
        shown = [(each.who, Aspect(each.gauge)) for each in e.shifts_of(heard) if each not in unsaid]
        sums: list[tuple[e.Who | None, tuple[Term, ...]]] = []
        match heard:
            case e.CheckRolled():
                sums = [(each.who, each.check.modifiers) for each in (heard, heard.rival) if each]
                shown += [(heard.who, Aspect.VITALITA)] if heard.who and heard.task is Task.STAYING_UP else []
            case e.ShotRolled():
                sums = [(heard.who, heard.shot.modifiers)]
            case e.MeleeRolled():
                sums = [(each.who, each.pool.extras) for each in (heard.throw, heard.opposing) if each]
            case e.Requested():
                rollers = zip((heard.people[0], heard.opponent), heard.pools, strict=False)
                sums = [(who, self._known_pool(who, pool).extras) for who, pool in rollers if who]
            case e.Happened(what=What.MUST_STAY_UP | What.COLLAPSED):
                shown = [(heard.people[0], Aspect.VITALITA)]
        if isinstance(heard, e.Roll):  # its line leaves out what it cost
            shown = [(who, aspect) for who, aspect in shown if aspect is Aspect.VITALITA]
        veiled = [
            Giveaway(who, None) for who, parts in sums if who and who.role is Role.PG and is_veiled(parts)
        ]
        if isinstance(heard, e.TreatmentRolled) and (patient := heard.opponent) and (effect := heard.effect):
            is_unknown = effect.secret or self._is_unknown(patient, effect.name)
            veiled += [Giveaway(patient, None)] if is_unknown else []
        return veiled + [each for who, aspect in shown for each in self._untold(who, aspect, when)]

    def _leaks(self, text: str, readers: Sequence[str] = ()) -> list[name_leaks.NameLeak]:
        return name_leaks.find(self._campaign, self._giocata, text, readers) if text else []

    def _name_for(self, people: list[str]) -> str:
        """Several people have one name only if they share a cover."""
        known = list(filter(None, map(self.knows, people)))
        elsewhere = self._campaign.existing(Cover, set(people) - self._took_part)
        if elsewhere and not known:
            return sayable(elsewhere[0].name)
        if len(known) == 1:
            return known[0].name
        giocata = self._giocata.id if self._giocata else None
        covers = {self._campaign.disguise(who.id, giocata).cover_as_typed for who in known}
        return sayable(covers.pop()) if len(covers) == 1 else _("someone")

    def masked(self, text: str, readers: Sequence[str] = ()) -> str:
        """A roll's purpose or a clue goes out unread, so the true names in it are replaced."""
        names = []
        for leak in reversed(self._leaks(text, readers)):
            names.append(self._name_for(leak.people))
            text = text[: leak.start] + names[-1] + text[leak.end :]
        return articles.fitted(text, names)

    def would_learn(self, text: str, readers: Sequence[str] = ()) -> list[str]:
        return list(dict.fromkeys(leak.name for leak in self._leaks(text, readers)))

    def warning_about(
        self, text: str, giveaways: Iterable[Giveaway] = (), readers: Sequence[str] = ()
    ) -> str:
        """`readers` are the PGs of a whisper, who may know more than the others."""
        names = listed(self.would_learn(text, readers))
        named = (
            _("It names {names}, whom the players do not know by that name.", names=names) if names else ""
        )
        return f"{named} {warning_of(giveaways)}".strip()
