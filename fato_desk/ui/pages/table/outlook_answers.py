"""The Scontro is forecast from where it stands, and worded for one line."""

from collections.abc import Iterator

from fato_desk.campaign.model.state import Campaign
from fato_desk.forecast import left_out
from fato_desk.forecast.answers import FightAnswer, Risk
from fato_desk.forecast.lineup import Lineup, at_table, require_complete
from fato_desk.wording import verdicts
from fato_desk.wording.figures import estimated
from fato_desk.wording.language import _

# A tooltip, and the line's forms from the fullest down. A form is texts, each with the name of its colour.
Worded = tuple[str, list[list[tuple[str, str]]]]


def complete_lineup(campaign: Campaign) -> Lineup:
    require_complete(lineup := at_table(campaign))
    return lineup


def answers(lineup: Lineup) -> Iterator[Worded]:
    from fato_desk.forecast import fight  # NumPy loads here, off the window's thread

    for answer in fight.answers(lineup):
        yield _worded(lineup, answer)


def _worded(lineup: Lineup, answer: FightAnswer) -> Worded:
    if not answer.turni:
        is_any_foe_up = any(each.sheet.health.can_act for each in lineup.foes)
        won = _("The foes flee") if is_any_foe_up else _("The foes are beaten")
        return "", [[(won if answer.win else _("The party is down"), "muted")]]
    ink = "alert" if answer.dangers.risk >= Risk.HIGH else "good"
    word, down = (verdicts.verdict(answer.dangers), ink), (estimated(answer.anyone_down), ink)
    caption = _("another goes down") if verdicts.is_anyone_down(lineup) else _("someone goes down")
    return f"{verdicts.of_fight(answer, lineup)} {verdicts.left_out(left_out.of_fight(lineup))}", [
        [(_("From here:") + " ", "muted"), word, (f" · {caption} ", "muted"), down],
        [word, (f" · {_('down')} ", "muted"), down],
        [word],
    ]
