"""Lines for the players' chat: safe to paste, with no hidden PNG and no PNG's figures."""

import re
import unicodedata
from collections.abc import Mapping, Sequence

from fato_desk.campaign import events as e
from fato_desk.campaign.giocate import Reward
from fato_desk.campaign.setups import MeleeSetup
from fato_desk.campaign.state import Campaign
from fato_desk.rules.character import Character, Role
from fato_desk.rules.gauges import Gauge
from fato_desk.rules.refusal import Cause, Refusal
from fato_desk.rules.sheet import Sheet
from fato_desk.wording import breakdowns, journal
from fato_desk.wording.figures import faces, listed, signed
from fato_desk.wording.language import _, ngettext
from fato_desk.wording.terms import term

# The engine reads brackets as speech and deletes backslashes.
_PLAIN = str.maketrans("[]<>\\−–—‘’“”", "()()/---''\"\"")
_EMOJI_AMONG_TEXT = re.compile("[©®ℹ\ufe00-\ufe0f\U00010000-\U0010ffff]")  # noqa: RUF001


def pasteable(line: str, prefix: str = "") -> str:
    text = _EMOJI_AMONG_TEXT.sub("", " ".join(line.translate(_PLAIN).replace("…", "...").split()))
    kept = (
        char
        for char in unicodedata.normalize("NFC", text)
        if char.isalnum()
        or unicodedata.category(char) in ("Mn", "Mc")
        or (char <= "ÿ" and char.isprintable())
    )
    return prefix + " ".join("".join(kept).split())


class Audience:
    """What the players may know now, which is not always what they might when it happened."""

    def __init__(self, campaign: Campaign, giocata: str | None = None) -> None:
        self._campaign, self._giocata = campaign, giocata

    def sees(self, who: e.Who) -> bool:
        if self._campaign.find(Character, who.id) is None:
            return not who.hidden
        return not self._campaign.disguise(who.id, self._giocata).hidden

    def seen(self, who: e.Who | None) -> e.Who | None:
        return who if who and self.sees(who) else None


def _check(event: e.CheckRolled, audience: Audience) -> str:
    who, check = event.who, event.check
    opponent = audience.seen(event.opponent)
    if who and who.role is Role.PNG:
        # The die with its degree would give the score away.
        what = journal.against(
            breakdowns.check_name(event.characteristic, event.task, event.ability), opponent
        )
        text = f"{who.name}, {what}: {term(event.outcome.degree)}"
    else:
        detail = event.ability or (term(event.task) if event.task else "")
        setting = breakdowns.commas(
            who.name if who else "",
            journal.against(detail, opponent, event.actions),
            f"{term(event.characteristic)} {check.score}",
            breakdowns.cd(check.cd),
            breakdowns.bonus(check.bonus),
            _("succeeds on {faces}", faces=faces(check.highest_success)),
            journal.die(event.outcome.die),
        )
        text = f"{setting}: {breakdowns.outcome(event.outcome)}"
    return f"{text}. {event.text}" if event.text else text


def _melee(event: e.MeleeRolled, audience: Audience) -> str:
    throw, verdict = event.throw, journal.verdict(event.move, event.verdict)
    what = (
        f"{throw.who.name}, {journal.against(term(event.move), audience.seen(event.opponent), throw.actions)}"
    )
    if throw.who.role is Role.PNG:
        return f"{what}: {verdict}"
    secret = event.opponent and event.opponent.role is Role.PNG
    score = breakdowns.successes(throw.successes) if secret else journal.score_line(event)
    dice = journal.thrown(throw)
    if event.opposing and not secret:
        dice = _("{own} against {other}", own=dice, other=journal.thrown(event.opposing))
    return f"{what}, {dice}: {score}, {verdict}"


def _shot(event: e.ShotRolled, audience: Audience) -> str:
    what = f"{event.who.name}, {journal.against('Tiro', audience.seen(event.opponent))}"
    if event.who.role is Role.PG:
        hits = _("hits on {faces}", faces=faces(event.shot.highest_hit))
        what = breakdowns.commas(what, *breakdowns.shot_parts(event.shot), hits, journal.die(event.die))
    return f"{what}: {journal.shot_verdict(event)}"


def _gauge(event: e.GaugeMoved) -> str:
    shift = event.shift
    if shift.who.role is Role.PNG:
        return f"{shift.who.name} {term(shift.health)}" if shift.health else ""
    down = term(shift.health) if shift.health and shift.after <= 0 else ""
    return breakdowns.commas(
        f"{journal.movement(event)}: {term(shift.gauge)} {shift.after}/{shift.maximum}", down
    )


def _subject(event: e.Event) -> e.Who | None:
    return None if isinstance(event, e.GroupTallied) else next(e.people_in(event), None)


def outcome(event: e.Event, audience: Audience) -> str:
    match event:
        case e.CheckRolled():
            return _check(event, audience)
        case e.MeleeRolled():
            return _melee(event, audience)
        case e.ShotRolled():
            return _shot(event, audience)
        case e.GaugeMoved():
            return _gauge(event)
        case e.GroupTallied(characteristic, passed, failed):
            seen = e.GroupTallied(
                characteristic, *(tuple(filter(audience.sees, side)) for side in (passed, failed))
            )
            return journal.tally(seen) if len(seen.passed + seen.failed) > 1 else ""
        case e.Happened(e.What.COLLAPSED):
            return journal.describe(event)
    return ""


def _request(event: e.Requested, audience: Audience) -> str:
    people = tuple(filter(audience.sees, event.people))
    if not people:
        raise Refusal(Cause.HIDDEN, name=journal.names(event.people))
    opponent = audience.seen(event.opponent)
    roll = breakdowns.setup_name(event.setup, event.ability)
    roll = journal.against(roll, opponent, event.actions)
    own, *opposing = (f"{count}d10" for count in event.dice)
    orders = [ngettext("roll {dice}", "all roll {dice}", len(people), dice=own)]
    if people[0].role is Role.PNG and isinstance(event.setup, MeleeSetup):
        orders = []  # its pool would give its Maestria away
    if opponent and opponent.role is Role.PG and opposing:
        orders.append(_("{name} rolls {dice}", name=opponent.name, dice=opposing[0]))
    return _(
        "Request: {people}, {roll}.",
        people=journal.names(people),
        roll=breakdowns.named(roll, "; ".join(orders)),
    )


def can_be_told(event: e.Event) -> bool:
    return isinstance(event, e.Roll | e.GaugeMoved | e.Requested | e.GroupTallied)


def line(campaign: Campaign, events: Sequence[e.Event]) -> str:
    """A request, or the outcome of one or more rolls or wounds."""
    audience = Audience(campaign)
    if request := next((event for event in events if isinstance(event, e.Requested)), None):
        return _request(request, audience)
    hidden = [who for event in events if (who := _subject(event)) and not audience.sees(who)]
    seen = [event for event in events if _subject(event) not in hidden]
    outcomes = [*(outcome(event, audience) for event in seen), *journal.stories(seen)]
    if not any(outcomes):
        raise Refusal(Cause.HIDDEN, name=hidden[0].name) if hidden else Refusal(Cause.NOTHING_TO_COPY)
    text = " | ".join(filter(None, outcomes))
    return _("Outcome: {text}", text=text if text[-1] in ".!?" else text + ".")


def narration(text: str) -> str:
    """The Fato's own text. A sign at its start would be read as a command."""
    if not (line := pasteable(text)):
        raise Refusal(Cause.NO_TEXT)
    return line if line[0].isalpha() else f"Fato: {line}"


def _standing(sheet: Sheet) -> str:
    if sheet.is_png:
        return f"{sheet.name} {term(sheet.health)}"
    pv, pm = (f"{sheet.level(gauge)}/{sheet.maximum(gauge)}" for gauge in (Gauge.VITALITA, Gauge.MOBILITA))
    down = f" {term(sheet.health)}" if sheet.level(Gauge.VITALITA) <= 0 else ""
    return f"{sheet.name} PV {pv} PM {pm}{down}"


def summary(campaign: Campaign) -> str:
    giocata = campaign.live
    if giocata is None:
        heading = _("Summary")
    else:
        # Before anyone has acted, the turno that the players want summed up is the one just ended.
        just_begun = giocata.turno > 1 and not any(
            campaign.sheet(each).health.can_act for each in giocata.acted if each in giocata.seats
        )
        heading = _("End of turno {n}", n=giocata.turno - just_begun)
    sheets = sorted(map(campaign.sheet, campaign.at_table()), key=lambda sheet: sheet.is_png)
    return " | ".join(
        [heading, *(_standing(sheet) for sheet in sheets if not campaign.disguise(sheet.id).hidden)]
    )


def note_for_gestione(campaign: Campaign, giocata: str, rewards: Mapping[str, Reward]) -> str:
    lines = [
        breakdowns.named(
            f"{campaign.get(Character, character).name} {signed(reward.amount)} PE", reward.reason
        )
        for character, reward in rewards.items()
        if reward.amount
    ]
    people = listed(campaign.get(Character, character).name for character in rewards)
    return " | ".join([_("Giocata “{name}”, with {people}", name=giocata, people=people), *lines])


def training_note(event: e.Trained) -> str:
    facts = {"name": event.who.name, "ability": event.ability, "teacher": event.teacher}
    return _(
        "Training: {name} in {ability} with {teacher}, {turni} turni, +{pe} PE.",
        **facts,
        turni=event.turni,
        pe=event.pay,
    )
