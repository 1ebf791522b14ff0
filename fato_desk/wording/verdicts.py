"""A forecast's answer as sentences. Preparazione, the table and Probabilità all use these."""

from collections.abc import Iterable
from fractions import Fraction

from fato_desk.campaign.model.conduct import Conduct
from fato_desk.forecast.answers import Dangers, FightAnswer, QuestAnswer, Risk
from fato_desk.forecast.left_out import LeftOut, Uncounted
from fato_desk.forecast.lineup import Lineup
from fato_desk.wording.figures import listed
from fato_desk.wording.language import N_, _, ngettext

_VERDICTS = {
    Risk.LEAST: N_("Minimal risk"),
    Risk.LOW: N_("Low risk"),
    Risk.HIGH: N_("Risky"),
    Risk.DEADLY: N_("Deadly"),
}
_OMISSIONS = {
    Uncounted.POWERS: N_("the psionic powers of {names}"),
    Uncounted.ABILITY: N_("using {names} in the fight"),
    Uncounted.ITEM: N_("using {names}"),
    Uncounted.AMMUNITION: N_("{names} running out of ammunition"),
    Uncounted.WITNESS: N_("{names}, who has no damage and looks on"),
    Uncounted.IDLE_AMOUNT: N_("the damage of {names}, which is written with a minus"),
    Uncounted.EARLIER_WOUNDS: N_("the wounds of {names} from an earlier scene"),
}
_PLAIN_ODDS = [
    *(Fraction(1, each) for each in (200, 100, 50, 30, 25, 20, 15, 12, 10, 8, 7, 6, 5, 4, 3, 2)),
    *(Fraction(each, 5) for each in (2, 3)),
    *(Fraction(each - 1, each) for each in (3, 4, 5, 6, 8, 10, 20, 50)),
]
_HARDLY, _WORTH_SAYING = Fraction(1, 300), Fraction(1, 20)
_MOST_NAMED = 4


def verdict(dangers: Dangers) -> str:
    return _(_VERDICTS[dangers.risk])


def caption(lineup: Lineup, answer: FightAnswer) -> str:
    """Say in what state the party is taken to begin."""
    if lineup.in_progress:
        return _("From where things stand at the table")
    if answer.is_along_the_quest:
        return _("This fight, with the wounds that they arrive with")
    return (
        _("This fight by itself: hardly any way gets here") if lineup.approach else _("This fight by itself")
    )


def how_often(chance: Fraction) -> str:
    if chance < _HARDLY or chance > Fraction(99, 100):
        return _("hardly ever") if chance < _HARDLY else _("nearly always")
    plain = min(_PLAIN_ODDS, key=lambda each: abs(each - chance))
    return ngettext("{n} time in {all}", "{n} times in {all}", plain.numerator, all=plain.denominator)


def is_anyone_down(lineup: Lineup | None) -> bool:
    return lineup is not None and not all(each.sheet.health.can_act for each in lineup.party)


def going_down(chance: Fraction, lineup: Lineup | None = None) -> str:
    if chance < _HARDLY:
        return _("Hardly ever does anyone go down.")
    if is_anyone_down(lineup):
        return _("Someone else goes down {often}.", often=how_often(chance))
    return _("Someone goes down {often}.", often=how_often(chance))


def dying(dangers: Dangers, conducts: Iterable[Conduct]) -> str:
    """Where they often go down and seldom die, it says so if that rests on foes who spare the fallen."""
    chance, is_seldom = dangers.dead, dangers.down > 4 * dangers.dead + _WORTH_SAYING
    are_spared = is_seldom and not any(each.finishes_off for each in conducts)
    text = (
        _("Hardly ever does anyone die")
        if chance < _HARDLY
        else _("Someone dies {often}", often=how_often(chance))
    )
    return _("{dying}, if the fallen are spared.", dying=text) if are_spared else f"{text}."


def of_fight(answer: FightAnswer, lineup: Lineup | None = None) -> str:
    losing = (
        _("They hardly ever lose.")
        if answer.loss < _HARDLY
        else _("They lose {often}.", often=how_often(answer.loss))
    )
    deaths = dying(answer.dangers, [lineup.conduct] if lineup else [])
    parts = [going_down(answer.anyone_down, lineup), losing, deaths]
    if answer.arrives_down >= _WORTH_SAYING:
        parts.append(_("Someone arrives already down or dead {often}.", often=how_often(answer.arrives_down)))
    if answer.undecided >= _HARDLY:
        parts.append(_("It is still undecided after 100 turni {often}.", often=how_often(answer.undecided)))
    return " ".join(parts)


def getting_through(answer: QuestAnswer) -> str:
    if answer.through < _HARDLY:
        return _("They hardly ever get through")
    return _("They get through {often}", often=how_often(answer.through))


def course_of(answer: FightAnswer, first_turno: int = 1) -> str:
    """Say how long it lasts, and when anyone runs out of PM."""
    shortest, longest = answer.usual_turni
    lasts = ngettext(
        "It lasts {span} turno.",
        "It lasts {span} turni.",
        longest,
        span=longest if shortest == longest else f"{shortest}–{longest}",
    )
    if (spent := answer.exhaustion) is None or spent.share < _WORTH_SAYING:
        return f"{lasts} {_('Nobody runs out of PM.')}"
    facts = {"name": spent.name, "often": how_often(spent.share), "n": spent.turno + first_turno - 1}
    return f"{lasts} {_('{name} runs out of PM {often}, usually in turno {n}.', **facts)}"


def left_out(omitted: LeftOut) -> str:
    def few(names: list[str]) -> str:
        return listed(names) if len(names) <= _MOST_NAMED else ", ".join(names[:_MOST_NAMED]) + "…"

    parts = "; ".join(_(_OMISSIONS[kind], names=few(names)) for kind, names in omitted.items())
    return _("Not counted: {what}.", what=parts) if parts else ""
