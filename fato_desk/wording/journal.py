"""The journal's sentences, for the Fato's eyes: nothing is held back."""

from collections.abc import Iterable
from typing import assert_never

from fato_desk.campaign import events as e
from fato_desk.campaign.characters import SCORE_FIELDS
from fato_desk.campaign.draft import Step
from fato_desk.campaign.events import Edit, Reason, What
from fato_desk.rules.abilities import PeSource
from fato_desk.rules.character import Gender
from fato_desk.rules.dice import Rolled
from fato_desk.rules.gauges import Gauge
from fato_desk.rules.items import Location
from fato_desk.rules.melee import Move, Verdict
from fato_desk.wording import breakdowns
from fato_desk.wording.figures import capital, faces, listed, number, signed
from fato_desk.wording.language import LANGUAGES, N_, _, ngettext, speaking
from fato_desk.wording.refusals import RULE_NAMES
from fato_desk.wording.terms import condition, field_name, term

HAPPENINGS = {
    What.CREATED: N_("New character: {people}"),
    What.DUPLICATED: N_("New character: {people}, copied from {name}"),
    What.ARCHIVED: N_("Moved to the archive: {people}"),
    What.UNARCHIVED: N_("Back from the archive: {people}"),
    What.DELETED: N_("Character deleted: {people}"),
    What.NOTES_EDITED: N_("Notes on {people} edited"),
    What.GIOCATA_STARTED: N_("The giocata “{name}” begins"),
    What.GIOCATA_RENAMED: N_("The giocata is now called “{name}”"),
    What.GIOCATA_PAUSED: N_("The giocata “{name}” is paused"),
    What.GIOCATA_RESUMED: N_("The giocata “{name}” resumes"),
    What.GIOCATA_CLOSED: N_("The giocata “{name}” is closed"),
    What.AS_WHEN_PAUSED: N_("{people} goes back to how things stood at the pause"),
    What.SCONTRO_STARTED: N_("The Scontro begins"),
    What.SCONTRO_ENDED: N_("The Scontro ends"),
    What.JOINED: N_("Joining the giocata: {people}"),
    What.JOINED_HIDDEN: N_("Joining the giocata, unseen by the players: {people}"),
    What.LEFT: N_("Leaving the giocata: {people}"),
    What.MOVED: N_("New place in the order for {people}"),
    What.HIDDEN: N_("The players no longer see {people}"),
    What.REVEALED: N_("The players now see {people}"),
    What.TURNO_BEGAN: N_("Turno {name} begins"),
    What.TURN_GIVEN: N_("The turn goes to {people}"),
    What.ACTED: N_("Done for this turno: {people}"),
    What.NOT_ACTED: N_("Still to act: {people}"),
    What.PASSED_OVER: N_("{people} cannot act, and misses the turn"),
    What.RESTED: N_("Rest for {people}"),
    What.CONTROL_AT_RISK: N_("{people} has run out of Energia Psionica, and risks losing control"),
    What.COLLAPSED: N_("{people} collapses: inerme until treated"),
    What.MUST_STAY_UP: N_("{people} owes a Resistenza Test to stay up"),
    What.REQUEST_WITHDRAWN: N_("Request to {people} withdrawn"),
    What.DICE_HELD: N_("{people} has rolled {name}: the opponent's dice are awaited"),
    What.ACTIONS_TAKEN: N_("{people} uses {name}"),
    What.EFFECT_REMOVED: N_("{name} is taken off {people}"),
    What.EFFECT_EXPIRED: N_("{name} wears off for {people}"),
    What.ABILITY_GIVEN: N_("{people} is given the ability {name}"),
    What.ABILITY_TAKEN: N_("{people} loses the ability {name}"),
    What.PREP_ADDED: N_("Prep: “{name}” added"),
    What.PREP_EDITED: N_("Prep: “{name}” changed"),
    What.PREP_MOVED: N_("Prep: “{name}” moved"),
    What.PREP_DELETED: N_("Prep: “{name}” deleted"),
    What.PREP_IMPORTED: N_("Prep: “{name}” imported"),
    What.SCENE_PLAYED: N_("Scene: {name}"),
    What.PARTY_IMPORTED: N_("Characters imported from {name}"),
    What.ABILITIES_IMPORTED: N_("Abilities imported from {name}"),
    What.SUMMARY_EDITED: N_("Summary of “{name}” edited"),
    What.OFFSET_DROPPED: N_("{people}: an imported figure goes back to what the rules give"),
    What.COVER_GIVEN: N_("The players know {people} as “{name}”"),
    What.COVER_DROPPED: N_("The players now know who {people} is"),
    What.RENUMBERED: N_("Renamed, so that the numbers give nothing away: {name}"),
    What.LINES_DISCARDED: N_("The lines under the Esito are discarded"),
    What.MEMO_EDITED: N_("Note edited: {name}"),
    What.MEMO_DELETED: N_("Note deleted: {name}"),
    What.THREAD_CLOSED: N_("Thread closed: {name}"),
    What.RESOCONTO_EDITED: N_("Resoconto of “{name}” edited"),
    What.BLOW_WAIVED: N_("No damage after all for {people}"),
    What.ITEM_EDITED: N_("{people}: “{name}” changed"),
    What.EQUIPPED: N_("{people} equips {name}"),
    What.STOWED: N_("{people} puts {name} away"),
    What.COPIES_UPDATED: N_("Updated from {name}: {people}"),
    What.ACTIONS_RESTORED: N_("Actions restored: {name}"),
}
_KINDS = {
    "ability": N_("Abilities"),
    "origine": N_("Origini"),
    "action": N_("Actions"),
    "effect": N_("Effects"),
}
_EDITS = {
    Edit.ADDED: N_("{catalogue}: “{name}” added"),
    Edit.CHANGED: N_("{catalogue}: “{name}” changed"),
    Edit.DELETED: N_("{catalogue}: “{name}” deleted"),
}
_REASONS = {
    Reason.TYPED: N_("Correction for {name}: {shift}"),
    Reason.REFILLED: N_("{name} recovers: {shift}"),
    Reason.AS_WHEN_PAUSED: N_("{name}, as at the pause: {shift}"),
}


def names(people: tuple[e.Who, ...]) -> str:
    return listed(who.name for who in people)


def _from_to(what: str, before: str, after: str) -> str:
    return _("{what} from {before} to {after}", what=what, before=before, after=after)


def value_text(value: e.Value) -> str:
    if isinstance(value, bool):
        return _("yes") if value else _("no")
    return number(value) if isinstance(value, int) else value or "—"


def _field_change(field: str, before: e.Value, after: e.Value) -> str:
    old, new = (
        term(Gender(str(each))) if each and field == "gender" else value_text(each)
        for each in (before, after)
    )
    if before in (None, ""):
        return _("{what} is now {after}", what=field_name(field), after=new)
    if after in (None, ""):
        return _("{what} is no longer {before}", what=field_name(field), before=old)
    return _from_to(field_name(field), old, new)


def _shift(shift: e.Shift) -> str:
    if shift.before == shift.after:
        text = _("{what} stays at {level}", what=term(shift.gauge), level=number(shift.after))
    else:
        text = _from_to(term(shift.gauge), number(shift.before), number(shift.after))
    return breakdowns.commas(
        text, condition(shift.health, shift.who.gender) if shift.health and shift.after <= 0 else ""
    )


def _dice(rolled: tuple[int, ...]) -> str:
    return ", ".join(map(str, rolled))


def _formula(amount: Rolled) -> str:
    dice = ngettext("die {faces}", "dice {faces}", len(amount.faces), faces=_dice(amount.faces))
    scores = (
        _("{name}'s {score} {n}", name=amount.attacker, score=term(score), n=n) for score, n in amount.scores
    )
    parts = breakdowns.commas(dice if amount.faces else "", *scores)
    return f" ({amount.formula}: {parts})" if amount.formula else ""


def points(gauge: Gauge, count: int, *, gain: bool) -> str:
    if gauge is Gauge.VITALITA:
        return f"{count} PV" if gain else ngettext("{n} point of damage", "{n} damage", count)
    return (
        f"{count} PM"
        if gauge is Gauge.MOBILITA
        else ngettext("{n} Punto Psionico", "{n} Punti Psionici", count)
    )


def moved(who: e.Who, gauge: Gauge, amount: int, *, gain: bool) -> str:
    facts = {"name": who.name, "points": points(gauge, amount, gain=gain)}
    if gain:
        return _("{name} regains {points}", **facts)
    return (
        _("{name} takes {points}", **facts)
        if gauge is Gauge.VITALITA
        else _("{name} spends {points}", **facts)
    )


def movement(event: e.GaugeMoved) -> str:
    text = moved(event.shift.who, event.shift.gauge, event.amount.total, gain=event.gain)
    return f"{text} ({event.cause})" if event.cause else text


def _damage_sum(struck: e.Struck) -> str:
    blow, rolled = struck.blow, struck.rolled
    if not (blow.weapon or struck.protection or blow.location is not Location.TORSO):
        return _formula(rolled)
    dice = f"{rolled.formula} = {rolled.total}" if rolled.formula else str(rolled.total)
    parts = breakdowns.commas(
        " ".join(filter(None, (blow.weapon, dice, blow.damage_type))),
        "" if blow.location is Location.TORSO else term(blow.location),
        *(f"{each.name or _('protection')} −{each.amount}" for each in struck.protection),
    )
    return f" ({parts})"


def _gauge_moved(event: e.GaugeMoved) -> str:
    how = _damage_sum(event.struck) if event.struck else _formula(event.amount)
    return f"{movement(event)}{how}: {_shift(event.shift)}"


def aftermath(roll: e.Roll) -> list[str]:
    """The damage with its sum, what a correction gave back, and the PM."""
    moves = sorted(roll.moves, key=lambda each: each.struck is None)
    return [
        *(_gauge_moved(each) if each.struck else movement(each) for each in moves),
        *(f"{each.who.name}: {_shift(each)}" for each in roll.taken_back),
    ]


def item_moved(event: e.ItemMoved) -> str:
    facts = {"name": event.who.name, "item": breakdowns.counted(event.name, event.quantity)}
    if event.giver:
        return _("{name} gets {item} from {giver}", **facts, giver=event.giver.name)
    sentences = {
        e.Handling.GOT: N_("{name} gets {item}"),
        e.Handling.LOST: N_("{name} no longer has {item}"),
        e.Handling.USED: N_("{name} uses up {item}"),
    }
    return _(sentences[event.handling], **facts)


def winner(event: e.CheckRolled, rival: e.RivalCheck) -> str:
    if rival.verdict is Verdict.TIE:
        return _("a tie, for the Fato to rule")
    return _(
        "{name} wins", name=(event.who if rival.verdict is Verdict.WIN and event.who else rival.who).name
    )


def _correction(event: e.Corrected) -> str:
    def amount_for(count: int, who: e.Who) -> str:
        return _("{points} for {name}", points=points(event.gauge, count, gain=event.gain), name=who.name)

    same_target = event.now_on and event.now_on.id == event.was_on.id
    was = str(event.was) if same_target else amount_for(event.was, event.was_on)
    if event.now_on:
        now = amount_for(event.now.total, event.now_on) + _formula(event.now)
        text = _("Correction: {now}, not {was}", now=now, was=was)
    else:
        text = _("Correction: {was}, cancelled", was=was)
    named = len(event.shifts) > 1
    return ". ".join(
        [text, *(f"{each.who.name}: {_shift(each)}" if named else _shift(each) for each in event.shifts)]
    )


def against(what: str, opponent: e.Who | None, actions: tuple[str, ...] = ()) -> str:
    what = f"{what} ({' + '.join(actions)})" if actions else what
    return _("{roll} against {name}", roll=what, name=opponent.name) if opponent else what


def verdict(move: Move, result: Verdict) -> str:
    if result is Verdict.TIE:
        return _("a tie, for the Fato to rule")
    if move is Move.ATTACK:
        return _("hits") if result is Verdict.WIN else _("misses")
    return _("parries") if result is Verdict.WIN else _("fails to parry")


def score_line(event: e.MeleeRolled) -> str:
    own = breakdowns.successes(event.throw.successes)
    if event.opposing:
        return _("{own} against {other}", own=own, other=event.opposing.successes)
    return _("{own} of {need} needed", own=own, need=event.need)


def thrown(throw: e.Throw) -> str:
    if throw.counted is not None:
        return breakdowns.dice(throw.pool.size)
    sure = throw.pool.size - throw.pool.rolled
    shown = "; ".join(
        filter(
            None,
            (_dice(throw.faces), _("plus {sure} unrolled", sure=breakdowns.successes(sure)) if sure else ""),
        )
    )
    return f"{breakdowns.dice(throw.pool.size)} ({shown})"


def die(face: int) -> str:
    return _("die {face}", face=face)


def shot_verdict(event: e.ShotRolled) -> str:
    return verdict(Move.ATTACK, Verdict.WIN if event.hit else Verdict.LOSS)


def _check(event: e.CheckRolled) -> str:
    check = event.check
    what = _(
        "{characteristic} Test on {score}",
        characteristic=term(event.characteristic),
        score=number(check.score),
    )
    detail = event.ability or (term(event.task) if event.task else "")
    what = against(f"{what} ({detail})" if detail else what, event.opponent, event.actions)
    setting = breakdowns.commas(
        event.who.name if event.who else "",
        event.purpose,
        what,
        breakdowns.cd(check.cd),
        breakdowns.bonus(check.bonus),
    )
    text = f"{setting}: {die(event.outcome.die)}, {breakdowns.outcome(event.outcome)}"
    if rival := event.rival:
        text += f". {_check(rival.as_roll())}. {capital(winner(event, rival))}"
    return f"{text}. {event.text}" if event.text else text


def _melee(event: e.MeleeRolled) -> str:
    what = breakdowns.commas(event.purpose, against(term(event.move), event.opponent, event.throw.actions))
    dice = thrown(event.throw)
    if event.opposing:
        theirs = against(thrown(event.opposing), None, event.opposing.actions)
        dice = _("{own} against {other}", own=dice, other=theirs)
    return (
        f"{event.throw.who.name}, {what}, {dice}: {score_line(event)}, {verdict(event.move, event.verdict)}"
    )


def _shot(event: e.ShotRolled) -> str:
    hits = _("hits on {faces}", faces=faces(event.shot.highest_hit))
    what = against(_("ranged attack"), event.opponent)
    roll = breakdowns.commas(event.who.name, event.purpose, what, *breakdowns.shot_parts(event.shot), hits)
    return f"{roll}: {die(event.die)}, {shot_verdict(event)}"


def as_correction(event: e.Event, text: str) -> str:
    return _("Correction: {levels}", levels=text) if text and e.replaced_by(event) else text


def _roll(event: e.Roll) -> str:
    text = (
        _check(event)
        if isinstance(event, e.CheckRolled)
        else _melee(event)
        if isinstance(event, e.MeleeRolled)
        else _shot(event)
    )
    return as_correction(event, ". ".join([text, *aftermath(event)]))


def _pe(before: int, amount: int) -> str:
    return _from_to("PE", number(before), number(before + amount))


def _how_many_pass(event: e.GroupTallied) -> str:
    if not event.passed:
        return _("nobody passes")
    passed = ngettext(
        "{n} of {size} passes", "{n} of {size} pass", len(event.passed), size=len(event.passed + event.failed)
    )
    return f"{passed} ({names(event.passed)})" if event.failed else passed


def tally(event: e.GroupTallied) -> str:
    passed = _how_many_pass(event)
    text = _("Group {test}: {passed}", test=breakdowns.check_name(event.characteristic), passed=passed)
    return f"{capital(event.purpose)}. {text}" if event.purpose else text


def describe(event: e.Event) -> str:
    match event:
        case e.Happened(what, people, name):
            return _(HAPPENINGS[what], people=names(people), name=name)
        case e.SheetEdited(who, field, before, after):
            change = _field_change(field, before, after)
            if field in SCORE_FIELDS:
                return _(_REASONS[Reason.TYPED], name=who.name, shift=change)
            return f"{who.name}: {change}"
        case e.HouseRuleChanged(field, before, after):
            return _(
                "House rule: {change}",
                change=_from_to(f"“{field_name(field)}”", value_text(before), value_text(after)),
            )
        case e.CatalogueEdited(kind, name, edit, touched):
            text = _(_EDITS[edit], catalogue=_(_KINDS[kind]), name=name)
            return (
                _("{change}. It concerns {people}", change=text, people=names(touched)) if touched else text
            )
        case e.GaugeMoved():
            return _gauge_moved(event)
        case e.ItemMoved():
            return item_moved(event)
        case e.GaugeSet(shift, reason):
            return _(_REASONS[reason], name=shift.who.name, shift=_shift(shift))
        case e.Corrected():
            return _correction(event)
        case e.EffectGiven(people, effect):
            return breakdowns.named(
                _("{people} gets {effect}", effect=effect.name, people=names(people)),
                breakdowns.effect_does(effect),
            )
        case e.CheckRolled() | e.MeleeRolled() | e.ShotRolled():
            return _roll(event)
        case e.GroupTallied():
            return as_correction(event, tally(event))
        case e.Disclosed(secret_event):
            return _("Revealed: {what}", what=describe(secret_event))
        case e.Posted(text, to):
            return (
                _("Whisper to {name}: {text}", name=to.name, text=text)
                if to
                else _("In the chat: {text}", text=text)
            )
        case e.LineCopied(text):
            return _("Copied: {line}", line=text)
        case e.Noted(text=text):
            return _("Note: {text}", text=text)
        case e.Requested(people, setup, ability, opponent):
            roll = against(breakdowns.setup_name(setup, ability), opponent, event.actions)
            return _("Request to {people}: {roll}", people=names(people), roll=roll)
        case e.PeEntered(who, amount, PeSource.PURCHASE, reason, before):
            return _("{name} buys {ability}: {pe}", name=who.name, ability=reason, pe=_pe(before, amount))
        case e.PeEntered(who, amount, source, reason, before):
            why = breakdowns.named(term(source), reason)
            return f"{who.name}, {signed(amount)} PE ({why}): {_pe(before, amount)}"
        case e.Trained(who, teacher, ability, turni, pay, before):
            facts = {"name": who.name, "ability": ability, "teacher": teacher, "pe": _pe(before, pay)}
            return _(
                "{name} trains in {ability} with {teacher} for {turni} turni: {pe}", **facts, turni=turni
            )
        case _:
            assert_never(event)


def sentence(entry: e.Entry) -> str:
    text = " ".join(describe(entry.event).split())
    if entry.overruled:
        rules = ", ".join(_(RULE_NAMES[rule]) for rule in entry.overruled)
        return _("{event} · overruled: {rules}", event=text, rules=rules)
    return text


def stories(rolls: Iterable[e.Event]) -> list[tuple[int, str]]:
    """What a prepared Test has to say, each text once and with the place of its last roll.

    It has names before it, unless it goes for all who rolled.
    """
    told: dict[str, list[tuple[int, e.Who]]] = {}
    for place, event in enumerate(rolls):
        if isinstance(event, e.CheckRolled) and event.who:
            told.setdefault(event.story, []).append((place, event.who))
    return [
        (people[-1][0], f"{names(tuple(who for _place, who in people))}: {story}" if len(told) > 1 else story)
        for story, people in told.items()
        if story
    ]


def title_of(step: Step) -> str:
    """Its main entry, and how many more of the same kind it holds."""
    main = step.entries[step.headline]
    alike = sum(type(event) is type(main.event) for event in step.events)
    several = alike > 1 and not isinstance(main.event, e.Happened)
    return _("{n} entries, from: {first}", n=alike, first=sentence(main)) if several else sentence(main)


def result(event: e.Roll | e.GroupTallied) -> str:
    """The verdict alone, for the panel that has just rolled it."""
    if wound := e.wound_of(event):
        what = (
            verdict(event.move, event.verdict)
            if isinstance(event, e.MeleeRolled)
            else _("hits")
            if isinstance(event, e.ShotRolled)
            else _("fails to dodge")
        )
        return f"{capital(what)}: {points(Gauge.VITALITA, wound.amount.total, gain=False)}"
    match event:
        case e.CheckRolled(rival=rival) if rival:
            return capital(winner(event, rival))
        case e.CheckRolled(outcome=outcome):
            return capital(f"{die(outcome.die)}: {term(outcome.degree)}")
        case e.MeleeRolled():
            return f"{capital(verdict(event.move, event.verdict))}: {score_line(event)}"
        case e.ShotRolled():
            return capital(f"{die(event.die)}: {shot_verdict(event)}")
    return capital(_how_many_pass(event))


def search_words(entry: e.Entry) -> str:
    """The entry in every language, so that changing language never hides it from a search."""
    sentences = []
    for language in LANGUAGES:
        with speaking(language):
            sentences.append(sentence(entry))
    return "\n".join(dict.fromkeys(sentences))
