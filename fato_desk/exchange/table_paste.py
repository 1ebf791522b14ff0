"""A stretch of the chat pasted at the table: whose dice answer which roll, and who has posted."""

from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta
from enum import Enum, auto
from typing import NamedTuple

from fato_desk.campaign.model import events as e
from fato_desk.campaign.model.draft import Draft, without
from fato_desk.campaign.model.records import Request
from fato_desk.campaign.model.setups import CheckSetup, Setup
from fato_desk.campaign.model.state import Campaign
from fato_desk.campaign.rolls import rolling, suggestions
from fato_desk.campaign.table import turns
from fato_desk.exchange import chat_log
from fato_desk.exchange.chat_lines import DAY, Dice, Message, minute_of
from fato_desk.rules.character import Character
from fato_desk.rules.characteristics import Characteristic
from fato_desk.rules.names import closest, fold
from fato_desk.rules.refusal import Cause, Refusal

MOST_ROLLS = 60  # the latest
_LONGEST = 2_000_000  # characters
_SKEW = 3  # minutes by which the chat's clock may differ from ours
_TYPED_WITHIN = 90  # minutes


class Fit(Enum):
    ANSWERS = auto()  # a roll that was waiting
    UNASKED = auto()  # nobody asked for it, so it is taken as the roll in the panel
    ENTERED = auto()
    SURPLUS = auto()  # earlier than the one that counts
    WRONG_COUNT = auto()
    NOT_A_D10 = auto()
    NOT_AT_TABLE = auto()


class PastedRoll(NamedTuple):
    dice: Dice
    keys: tuple[str, ...]
    fit: Fit
    character: str = ""  # whose roll it is: in an opposed one, also for the opponent's dice
    setup: Setup | None = None
    request: str | None = None
    needed: int = 1
    is_opponents: bool = False


class Poster(NamedTuple):
    character: str
    time: str
    this_turno: bool


class Paste(NamedTuple):
    rolls: list[PastedRoll]
    posters: list[Poster]


def _minutes_after(moment: datetime, time: str) -> int:
    """Return how long after that time of day the moment is, allowing for the clocks' difference."""
    local = moment.astimezone()
    return (local.hour * 60 + local.minute - minute_of(time) + _SKEW) % DAY - _SKEW


def _sorted_out(
    campaign: Campaign, lines: Sequence[Dice], seated: dict[str, str], latest: Sequence[e.Entry]
) -> list[PastedRoll]:
    """Judge each line by itself. All count as surplus until a roll is found for them."""
    made = [(each.time, each.event) for each in latest if isinstance(each.event, e.Roll) and not each.undone]
    pasted = {key for _time, roll in made for key in roll.chat_lines}
    by_hand = [(time, roll) for time, roll in reversed(made) if roll.typed and not roll.chat_lines]
    seen, found = Counter[str](), []
    for dice in lines:
        character = seated.get(closest(dice.speaker, seated) or "", "")
        seen[line := f"{fold(dice.speaker)} {dice.time} {dice.faces}"] += 1
        keys = (f"{line} {seen[line]}",) if dice.time else ()
        twins = (
            (time, roll)
            for time, roll in by_hand
            if roll.who
            and roll.who.id == character
            and roll.faces == dice.faces
            and (
                _minutes_after(time, dice.time) < _TYPED_WITHIN
                if dice.time
                else not campaign.requests(character)
            )
        )
        fit = Fit.SURPLUS
        if not character:
            fit = Fit.NOT_AT_TABLE
        elif not dice.are_d10:
            fit = Fit.NOT_A_D10
        elif pasted.intersection(keys):
            fit = Fit.ENTERED
        elif twin := next(twins, None):
            by_hand.remove(twin)
            fit = Fit.ENTERED
        found.append(PastedRoll(dice, keys, fit, character))
    return found


def _owed(campaign: Campaign, speaker: str) -> list[tuple[str, Request, int]]:
    """Return (roller, request, dice needed from this speaker) for each waiting roll, oldest first."""
    found = []
    for roller in campaign.at_table():
        for request in campaign.requests(roller):
            own, opposing = rolling.dice_needed(campaign, roller, request.setup)
            if count := own if roller == speaker else opposing if request.setup.opponent == speaker else 0:
                found.append((roller, request, count))
    return sorted(found, key=lambda each: each[1].number)


def _gather(free: list[PastedRoll], needed: int) -> PastedRoll:
    """Take the latest lines that make up that many dice: some players roll a pool one die at a time."""
    taken = [free.pop()]
    while free and sum(len(each.dice.faces) for each in (*taken, free[-1])) <= needed:
        taken.insert(0, free.pop())
    faces = tuple(face for each in taken for face in each.dice.faces)
    keys = tuple(key for each in taken for key in each.keys)
    return taken[-1]._replace(dice=taken[-1].dice._replace(faces=faces), keys=keys, needed=needed)


class Panel(NamedTuple):
    """This is the roll that the table's roll panel shows."""

    setup: Setup
    people: Sequence[str] = ()


def _unasked(campaign: Campaign, free: list[PastedRoll], panel: Panel) -> PastedRoll:
    """An attack in the panel is its roller's: others' dice are its other half, or a move of their own."""
    setup, speaker = panel.setup, free[-1].character
    if setup.move and panel.people and speaker not in panel.people and not free[-1].dice.used:
        if setup.opponent == speaker and (theirs := rolling.dice_needed(campaign, panel.people[0], setup)[1]):
            half = _gather(free, theirs)
            return half._replace(fit=Fit.UNASKED, character=panel.people[0], setup=setup, is_opponents=True)
        opening = suggestions.usual_move(campaign, speaker)
        setup = opening.setup if opening.roller == speaker else suggestions.usual_shot(campaign, speaker)
    if named := next((each for each in Characteristic if each == fold(free[-1].dice.used)), None):
        fits = isinstance(setup, CheckSetup) and setup.characteristic is named
        setup = setup if fits else CheckSetup(named, setup.cd if isinstance(setup, CheckSetup) else 0)
    needed = rolling.dice_needed(campaign, free[-1].character, setup)[0]
    return _gather(free, needed)._replace(fit=Fit.UNASKED, setup=setup)


def _match(campaign: Campaign, speaker: str, free: list[PastedRoll], panel: Panel) -> list[PastedRoll]:
    owed, matched = _owed(campaign, speaker)[: len(free)], list[PastedRoll]()
    for roller, request, count in reversed(owed):
        if free:
            roll = _gather(free, count)._replace(fit=Fit.ANSWERS, is_opponents=roller != speaker)
            matched.insert(0, roll._replace(character=roller, setup=request.setup, request=request.id))
    if not owed:
        matched.append(_unasked(campaign, free, panel))
    return free + [
        each if len(each.dice.faces) == each.needed else each._replace(fit=Fit.WRONG_COUNT)
        for each in matched
    ]


def _posters(
    campaign: Campaign,
    messages: Iterable[Message],
    seated: dict[str, str],
    latest: Sequence[e.Entry],
    now: datetime,
) -> list[Poster]:
    if (giocata := campaign.live) is None:
        return []
    began = min(
        (each.time for each in latest if each.turno == giocata.turno and not each.undone), default=now
    )
    lasted = (now - began) / timedelta(minutes=1)
    last = {seated.get(closest(each.speaker, seated) or ""): each.time for each in messages if each.time}
    return [
        Poster(character, last[character], _minutes_after(now, last[character]) <= lasted + 1)
        for character in without(giocata.seats, *giocata.acted)
        if character in last
    ]


def read(campaign: Campaign, text: str, latest: Sequence[e.Entry], panel: Panel, now: datetime) -> Paste:
    """`latest` are the journal's last entries, newest first."""
    people = campaign.existing(Character, campaign.at_table())
    seated = {campaign.disguise(each.id).cover or each.name: each.id for each in people}
    items = chat_log.read_stretch(text[-_LONGEST:], seated)
    lines = _sorted_out(
        campaign, [each for each in items if isinstance(each, Dice)][-MOST_ROLLS:], seated, latest
    )
    found = [each for each in lines if each.fit is not Fit.SURPLUS]
    for speaker in dict.fromkeys(each.character for each in lines if each.fit is Fit.SURPLUS):
        own = [each for each in lines if each.character == speaker]
        # Whatever came before a roll that was entered is past.
        start = max((place + 1 for place, each in enumerate(own) if each.fit is Fit.ENTERED), default=0)
        past, free = (
            [each for each in part if each.fit is Fit.SURPLUS] for part in (own[:start], own[start:])
        )
        found += past + (_match(campaign, speaker, free, panel) if free else [])
    posters = _posters(campaign, (each for each in items if isinstance(each, Message)), seated, latest, now)
    if not found and not posters:
        raise Refusal(Cause.NOT_A_DICE_LINE)
    return Paste(sorted(found, key=lambda each: each.fit.value), posters)


def accept(draft: Draft, chosen: Sequence[PastedRoll], acted: Sequence[str]) -> None:
    """Make the chosen rolls as one step. In an opposed roll the roller's dice go in first."""
    for roll in sorted(chosen, key=lambda each: each.is_opponents):
        setup = draft.get(Request, roll.request).setup if roll.request else roll.setup
        assert setup
        if roll.is_opponents:
            if (half := suggestions.half_rolled_against(draft, setup.opponent or "")) is None:
                raise Refusal(Cause.ROLLER_FIRST, name=draft.who(roll.character).name)
            setup = half.setup
        rolling.roll(draft, [roll.character], setup, roll.dice.faces, roll.keys)
    if fresh := without(acted, *(draft.live.acted if draft.live else ())):
        turns.toggle_acted(draft, fresh)
    draft.headline = 0
