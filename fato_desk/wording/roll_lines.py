"""Rolls in words, for the Fato's eyes. The chat's lines are built from the same pieces."""

from collections.abc import Iterable

from fato_desk.campaign.model import events as e
from fato_desk.campaign.model.setups import CheckSetup, TreatmentSetup
from fato_desk.rules.melee import Move, Verdict
from fato_desk.rules.names import one_line
from fato_desk.wording import breakdowns, treatments
from fato_desk.wording.figures import capital, faces, listed, number
from fato_desk.wording.gauge_lines import aftermath, joined_faces
from fato_desk.wording.language import _, ngettext
from fato_desk.wording.terms import term


def names(people: tuple[e.Who, ...]) -> str:
    return listed(who.name for who in people)


def winner(event: e.CheckRolled, rival: e.RivalCheck) -> str:
    if rival.verdict is Verdict.TIE:
        return _("a tie, for the Fato to rule")
    return _(
        "{name} wins", name=(event.who if rival.verdict is Verdict.WIN and event.who else rival.who).name
    )


def against(what: str, opponent: e.Who | None, actions: tuple[str, ...] = ()) -> str:
    what = f"{what} ({' + '.join(actions)})" if actions else what
    return _("{roll} against {name}", roll=what, name=opponent.name).strip() if opponent else what


def requested(event: e.Requested) -> str:
    if isinstance(setup := event.setup, CheckSetup) and setup.move and event.opponent and not event.ability:
        dodge = against(term(Move.DODGE), event.opponent, event.actions)
        return breakdowns.commas(setup.purpose, dodge, breakdowns.cd(setup.cd), breakdowns.bonus(setup.bonus))
    name = breakdowns.setup_name(event.setup, event.ability, event.opponent)
    return name if isinstance(event.setup, TreatmentSetup) else against(name, event.opponent, event.actions)


def attempted(event: e.CheckRolled, what: str) -> str:
    """Add to a Test's name whom it is against, or whom it tends."""
    if isinstance(event, e.TreatmentRolled):
        return breakdowns.commas(treatments.name(event.treatment, event.opponent), what)
    return against(what, event.opponent, event.actions)


def with_remarks(event: e.CheckRolled, text: str) -> str:
    progress = treatments.after(event) if isinstance(event, e.TreatmentRolled) else ""
    return ". ".join(filter(None, (text, progress, event.text)))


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
    return ngettext("{own} of {n} needed", "{own} of {n} needed", event.need or 0, own=own)


def thrown(throw: e.Throw) -> str:
    if throw.counted is not None:
        return breakdowns.dice(throw.pool.size)
    sure = throw.pool.size - throw.pool.rolled
    shown = "; ".join(
        filter(
            None,
            (
                joined_faces(throw.faces),
                _("plus {sure} unrolled", sure=breakdowns.successes(sure)) if sure else "",
            ),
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
    what = attempted(event, f"{what} ({detail})" if detail else what)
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
    return with_remarks(event, text)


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


def rolled(event: e.Roll) -> str:
    text = (
        _check(event)
        if isinstance(event, e.CheckRolled)
        else _melee(event)
        if isinstance(event, e.MeleeRolled)
        else _shot(event)
    )
    spent = event.ammunition if isinstance(event, e.ShotRolled) and not event.replaces else None
    left = [_("{item} left: {n}", item=capital(spent.name), n=spent.left)] if spent else []
    return as_correction(event, ". ".join([text, *aftermath(event), *left]))


def _how_many_pass(event: e.GroupTallied) -> str:
    """Count those who pass, and add a prepared Test's verdict."""
    if not event.needed:
        return _passers(event)
    verdict = _("the group makes it") if len(event.passed) >= event.needed else _("the group fails")
    return f"{verdict}, {_passers(event)}, " + ngettext("{n} was needed", "{n} were needed", event.needed)


def _passers(event: e.GroupTallied) -> str:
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


def stories(rolls: Iterable[e.Event]) -> list[tuple[int, str]]:
    """Return a prepared Test's texts, each once and with the place of its last roll.

    A text has names before it, unless it goes for all who rolled.
    """
    told: dict[str, list[tuple[int, e.Who]]] = {}
    verdicts = []
    for place, event in enumerate(rolls):
        if isinstance(event, e.GroupTallied) and event.story.strip():
            verdicts.append((place, one_line(event.story)))
        if isinstance(event, e.CheckRolled) and event.who:
            told.setdefault(one_line(event.story), []).append((place, event.who))

    def addressed(story: str) -> str:  # a bare name before it would read as speech
        people = names(tuple(who for _place, who in told[story]))
        return _("For {people}: {story}", people=people, story=story) if len(told) > 1 else story

    return [(people[-1][0], addressed(story)) for story, people in told.items() if story] + verdicts


def group_verdict(event: e.GroupTallied) -> str:
    return capital(_how_many_pass(event))
