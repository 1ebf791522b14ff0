"""fato-desk forecast."""

import argparse
import json
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TypeVar

from msgspec.structs import replace

from fato_desk.campaign.model.conduct import Conduct, OwnTactic
from fato_desk.campaign.model.quest_records import Quest
from fato_desk.campaign.model.state import Campaign
from fato_desk.campaign.model.validation import free_name
from fato_desk.campaign.quests import playing, prep
from fato_desk.cli.common import Parser
from fato_desk.forecast import fight, left_out, quest, spread
from fato_desk.forecast.answers import RUNS, RUNS_BOUNDS, SEED
from fato_desk.forecast.itinerary import Itinerary
from fato_desk.forecast.lineup import (
    PLAIN,
    USUAL,
    Combatant,
    Draw,
    Lineup,
    catalogue_of,
    party_with,
    require_few_enough,
)
from fato_desk.forecast.route import Route
from fato_desk.rules.character import Character
from fato_desk.rules.melee import Action
from fato_desk.rules.names import fold, one_line
from fato_desk.rules.refusal import Cause, Refusal, require_range
from fato_desk.store import reading
from fato_desk.wording import assumptions, verdicts
from fato_desk.wording import forecasts as words
from fato_desk.wording.figures import estimated
from fato_desk.wording.language import _

Called = TypeVar("Called", Character, Action, Quest)


def _parser() -> Parser:
    parser = Parser("forecast", "Estimate a fight, or a whole quest, by playing it many times.")
    parser.add_argument("campaign", type=Path, metavar="CAMPAIGN.fato")
    for option, text in (
        ("--party", "rested, in this order"),
        ("--foes", "a name repeated is another copy"),
        ("--actions", "taken with each of the party's attacks"),
    ):
        parser.add_argument(option, nargs="+", action="extend", default=[], metavar="NAME", help=text)
    parser.add_argument("--quest", metavar="NAME", help="in place of --party and --foes")
    parser.add_argument("--foes-first", action="store_true")
    parser.add_argument("--any", type=int, metavar="N", help="so many of the party come, drawn for each run")
    parser.add_argument("--usual", action="store_true", help="the usual fight, as the window shows it")
    parser.add_argument("--runs", type=int, default=RUNS, metavar="N", help=f"default: {RUNS}")
    parser.add_argument("--seed", type=int, default=SEED, metavar="N")
    parser.add_argument("--json", action="store_true")
    return parser


def _called(name: str, known: Iterable[Called], unknown: Cause) -> Called:
    """As it is written, or else without minding case, accents or a closing "!"."""
    name = one_line(name)
    alike = [each for each in known if fold(each.name).rstrip("!") == fold(name).rstrip("!")]
    if not alike:
        raise Refusal(unknown, name=name[:200])
    return next((each for each in alike if each.name == name), alike[0])


def _draw(given: argparse.Namespace, listed: int) -> Draw | None:
    if given.any is not None:
        require_range("drawn", given.any, (1, listed))
    return Draw.of(given.any or 0, listed)


def _fight(campaign: Campaign, given: argparse.Namespace) -> tuple[dict[str, object], list[str]]:
    known = [*campaign.roster(), *campaign.present()]
    party, foes = (
        playing.sheets_of(campaign, [_called(n, known, Cause.NOBODY_CALLED).id for n in names], current=False)
        for names in (given.party, given.foes)
    )
    actions = (_called(name, campaign.all(Action), Cause.NO_ACTION_CALLED) for name in given.actions)
    taken = tuple(each.id for each in dict.fromkeys(actions))
    lineup = Lineup(
        party_with(campaign, party),
        tuple(map(Combatant, foes)),
        Conduct(
            foes_first=given.foes_first or None,
            own=tuple(OwnTactic(each.id, None, taken) for each in party if taken),
        ),
        catalogue_of(campaign),
        USUAL if given.usual else PLAIN,
        _draw(given, len(party)),
    )
    answer = fight.estimate(lineup, given.runs, given.seed)
    (found,) = spread.of(lineup, answer, [min(given.runs, RUNS)], given.seed)
    shares = ("win", "loss", "undecided", "anyone_down", "anyone_dead")
    document = {
        "runs": answer.runs,
        **{name: float(getattr(answer, name)) for name in shares},
        "turni": answer.turni,
        "down": {each.name: float(each.down) for each in answer.fates},
        "range": dict(zip(("least", "most"), map(float, found.bounds), strict=True)),
    }
    least, most = map(estimated, found.bounds)
    bounds = _(
        "Someone goes down from {least} to {most} of the time, by how it is fought.", least=least, most=most
    )
    return document, [*words.fight_in_lines(answer), bounds, verdicts.left_out(left_out.of_fight(lineup))]


def _quest(campaign: Campaign, given: argparse.Namespace) -> tuple[dict[str, object], list[str]]:
    chosen = _called(given.quest, prep.quests(campaign), Cause.NO_QUEST_CALLED)
    if given.any is not None:
        _draw(given, len(playing.party_of(campaign, chosen)))
        chosen = replace(chosen, drawn=given.any)
    itinerary = Itinerary(Route(campaign, chosen, current=False), USUAL if given.usual else PLAIN)
    answer, reached = quest.estimate(itinerary, given.runs, given.seed), dict[str, float]()
    for scene in prep.scenes_of(campaign, chosen):
        reached[free_name(scene.name, list(reached))] = float(answer.reached.get(scene.id, 0))
    shares = {name: float(getattr(answer, name)) for name in ("through", "anyone_down", "anyone_dead")}
    party = itinerary.route.party
    remarks = (
        _("Who comes: {party}", party=assumptions.who_comes(party)),
        words.party_most_at_risk(answer, party.size),
        verdicts.left_out(left_out.of_quest(itinerary.route)),
    )
    return {"runs": answer.runs, **shares, "reached": reached}, [
        *words.quest_in_lines(campaign, chosen, answer),
        *remarks,
    ]


def main(arguments: Sequence[str]) -> int:
    parser = _parser()
    given = parser.read(arguments)
    if given.quest is not None and (given.party or given.foes or given.actions or given.foes_first):
        parser.error("--quest goes without --party, --foes, --actions and --foes-first")
    if given.quest is None and not (given.party and given.foes):
        parser.error("name both --party and --foes, or else a --quest")
    require_range("runs", given.runs, RUNS_BOUNDS)
    require_few_enough((given.any or len(given.party)) + len(given.foes))
    given.seed %= 2**64  # NumPy takes no negative seed
    with reading.looking_at(given.campaign) as (campaign, _journal):
        document, lines = (_fight if given.quest is None else _quest)(campaign, given)
    print(json.dumps(document) if given.json else "\n".join(filter(None, lines)))
    return 0
