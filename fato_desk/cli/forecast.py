"""fato-desk forecast."""

import argparse
import json
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TypeVar

from fato_desk.campaign.model.conduct import Conduct
from fato_desk.campaign.model.quest_records import Quest
from fato_desk.campaign.model.state import Campaign
from fato_desk.campaign.model.validation import free_name
from fato_desk.campaign.quests import playing, prep
from fato_desk.cli.common import Parser
from fato_desk.forecast import fight, quest
from fato_desk.forecast.answers import RUNS, RUNS_BOUNDS, SEED
from fato_desk.forecast.lineup import Combatant, Lineup, require_few_enough
from fato_desk.forecast.tactics import Tactic, Tactics
from fato_desk.forecast.walk import Itinerary
from fato_desk.rules.character import Character
from fato_desk.rules.melee import Action
from fato_desk.rules.names import fold, one_line
from fato_desk.rules.refusal import Cause, Refusal, require_range
from fato_desk.store import reading
from fato_desk.wording import forecasts as words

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


def _fight(campaign: Campaign, given: argparse.Namespace) -> tuple[dict[str, object], list[str]]:
    known = [*campaign.roster(), *campaign.present()]
    party, foes = (
        playing.sheets_of(campaign, [_called(n, known, Cause.NOBODY_CALLED).id for n in names], current=False)
        for names in (given.party, given.foes)
    )
    actions = (_called(name, campaign.all(Action), Cause.NO_ACTION_CALLED) for name in given.actions)
    tactic = Tactic(with_attack=tuple(dict.fromkeys(actions)))
    lineup = Lineup(
        tuple(Combatant(each, tactic) for each in party),
        tuple(map(Combatant, foes)),
        Conduct(foes_first=given.foes_first),
    )
    answer = fight.estimate(lineup, given.runs, given.seed)
    shares = ("win", "loss", "undecided", "anyone_down", "anyone_dead")
    document = {
        "runs": answer.runs,
        **{name: float(getattr(answer, name)) for name in shares},
        "turni": answer.turni,
        "down": {each.name: float(each.down) for each in answer.fates},
    }
    return document, words.fight_in_lines(answer)


def _quest(campaign: Campaign, given: argparse.Namespace) -> tuple[dict[str, object], list[str]]:
    chosen = _called(given.quest, prep.quests(campaign), Cause.NO_QUEST_CALLED)
    itinerary = Itinerary(campaign, chosen, Tactics(actions=()), current=False)
    answer, reached = quest.estimate(itinerary, given.runs, given.seed), dict[str, float]()
    for scene in prep.scenes_of(campaign, chosen):
        reached[free_name(scene.name, list(reached))] = float(answer.reached.get(scene.id, 0))
    shares = {name: float(getattr(answer, name)) for name in ("through", "anyone_down", "anyone_dead")}
    return {"runs": answer.runs, **shares, "reached": reached}, words.quest_in_lines(campaign, chosen, answer)


def main(arguments: Sequence[str]) -> int:
    parser = _parser()
    given = parser.read(arguments)
    if given.quest is not None and (given.party or given.foes or given.actions or given.foes_first):
        parser.error("--quest goes without --party, --foes, --actions and --foes-first")
    if given.quest is None and not (given.party and given.foes):
        parser.error("name both --party and --foes, or else a --quest")
    require_range("runs", given.runs, RUNS_BOUNDS)
    require_few_enough(len(given.party) + len(given.foes))
    given.seed %= 2**64  # NumPy takes no negative seed
    with reading.looking_at(given.campaign) as (campaign, _journal):
        document, lines = (_fight if given.quest is None else _quest)(campaign, given)
    print(json.dumps(document) if given.json else "\n".join(lines))
    return 0
