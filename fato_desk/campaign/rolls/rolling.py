"""Rolling, or asking the players to. A roll answers the waiting request that has the same setup."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from fato_desk.campaign.model import requests
from fato_desk.campaign.model.draft import Draft, require_someone
from fato_desk.campaign.model.events import CheckRolled, GaugeMoved, Requested, What
from fato_desk.campaign.model.quest_records import Prepared
from fato_desk.campaign.model.records import Request
from fato_desk.campaign.model.setups import CheckSetup, Setup
from fato_desk.campaign.model.state import Campaign
from fato_desk.campaign.rolls import check, consequences, dice, last_moves, prepared_tests, rulebook, wounds
from fato_desk.campaign.rolls.dice import SideDice, TypedDice
from fato_desk.campaign.rolls.planned import Cost, Resolution
from fato_desk.campaign.rolls.rulebook import AnyPlannedRoll
from fato_desk.campaign.roster import belongings, vitals
from fato_desk.campaign.secrets import copy_numbers
from fato_desk.rules.abilities import Ability
from fato_desk.rules.character import Role
from fato_desk.rules.gauges import Gauge
from fato_desk.rules.melee import Action
from fato_desk.rules.names import LONGEST_NAME
from fato_desk.rules.refusal import Cause, Refusal, require_range


def _require_valid(campaign: Campaign, setup: Setup) -> None:
    if len(setup.purpose) > LONGEST_NAME:
        raise Refusal(Cause.TEXT_TOO_LONG, limit=LONGEST_NAME, length=len(setup.purpose))
    for field, bounds in rulebook.kind_of(setup).bounds(campaign).items():
        if (figure := getattr(setup, field)) is not None:
            require_range(field.removeprefix("opposing_"), figure, bounds)


def _rollers(draft: Draft, people: Iterable[str], setup: Setup) -> list[str]:
    rollers = require_someone(people)
    if len(rollers) > 1 and not rulebook.plan(draft, rollers[0], setup).suits_a_group():
        raise Refusal(Cause.ONE_AT_A_TIME)
    _require_valid(draft, setup)
    return rollers


def objections(campaign: Campaign, people: Iterable[str], setup: Setup) -> list[Refusal]:
    """Return what the roll would be refused for, leaving out what was overruled when it was requested."""
    return [
        objection
        for character in people
        for objection in rulebook.plan(campaign, character, setup).objections()
        if objection.code not in requests.overruled(campaign, character, setup)
    ]


def request(draft: Draft, people: Iterable[str], setup: Setup, *, for_esito: bool = False) -> None:
    """Ask those people to roll. A secret request is whispered, so it is for one PG and never the Esito."""
    rollers = _rollers(draft, people, setup)
    asked, opponent = tuple(map(draft.who, rollers)), draft.opponent(setup.opponent)
    if setup.secret and (for_esito or [who.role for who in asked] != [Role.PG]):
        raise Refusal(Cause.SECRET_GROUP)
    planned = [rulebook.plan(draft, each, setup) for each in rollers]
    for each in planned:
        draft.heed(each.objections())
        last_moves.remember(draft, each.sheet.id, setup)
    if all(who.hidden for who in asked):
        raise Refusal(Cause.HIDDEN, name=asked[0].name)
    requests.leave_waiting(draft, rollers, setup)
    ability = found.name if (found := draft.find(Ability, setup.ability)) else ""
    sizes, actions = tuple(planned[0].dice_wanted()), tuple(each.name for each in planned[0].actions)
    pools = tuple(planned[0].pools())
    draft.tell(
        Requested(asked, setup, ability, opponent, sizes, actions, for_esito, pools, secret=setup.secret)
    )
    if not for_esito:
        copy_numbers.announce(draft, [*rollers, *([opponent.id] if opponent else ())])


def dice_needed(campaign: Campaign, character: str, setup: Setup) -> tuple[int, int]:
    """Return how many dice are still to come from whoever rolls, and from the opponent."""
    own, opposing, *_rest = *rulebook.plan(campaign, character, setup).dice_wanted(), 0
    return 0 if dice.already_entered(setup, own) else own, opposing


def _gather_dice(draft: Draft, planned: AnyPlannedRoll, typed: TypedDice | None) -> list[SideDice] | None:
    """Roll what was not typed. A PG's half of an opposed roll is left waiting instead, and None returned."""
    character, setup, sizes = planned.sheet.id, planned.setup, planned.dice_wanted()
    sides = dice.already_entered(setup, sizes[0])
    sides += [] if typed is None else dice.deal(sizes[len(sides) :], typed)
    if typed is None or not any(sizes[len(sides) :]) or draft.sheet(setup.opponent).is_png:
        return sides + dice.roll(draft.roller, sizes[len(sides) :])
    (own,) = sides
    holding = replace(setup, held_count=own) if isinstance(own, int) else replace(setup, held=own)
    if waiting := requests.awaited(draft, character, setup):
        draft.put(replace(waiting, setup=holding))
    else:
        requests.leave_waiting(draft, [character], holding)
    draft.report(
        What.DICE_HELD, [character], f"{own} ✓" if isinstance(own, int) else ", ".join(map(str, own))
    )
    return None


def _pay(draft: Draft, cost: Cost) -> None:
    before = cost.payer.character.state.leftovers
    left = (each if each in before else replace(each, secret=draft.is_secret) for each in cost.leftovers)
    draft.edit_state(cost.payer.id, leftovers=tuple(left))
    vitals.pay(draft, cost.payer.id, Gauge.MOBILITA, sum(cost.pm))
    vitals.pay(draft, cost.payer.id, Gauge.ENERGIA, cost.energia)
    if cost.shot_from:
        belongings.spend_ammunition(draft, cost.payer.id, cost.shot_from)
    if cost.uses and (giocata := draft.live):
        draft.edit_live(uses=(*giocata.uses, *cost.uses))


def _apply(draft: Draft, resolution: Resolution) -> None:
    """A roll that can wound takes the gauges that it moved into its own entry, to be corrected as one."""
    place, owed_before = draft.tell(resolution.roll), draft.owed_blows()
    for cost in resolution.costs:
        _pay(draft, cost)
    consequences.apply_all(draft, resolution.consequences)
    if resolution.roll.blow or any(
        isinstance(each, wounds.VitalitaChange) for each in resolution.consequences
    ):
        entry, *later = draft.entries[place:]
        moves = tuple(
            replace(each.event, secret=False) for each in later if isinstance(each.event, GaugeMoved)
        )
        owed = "" if draft.owed_blows() == owed_before else wounds.last_owed(draft)
        others = (each for each in later if not isinstance(each.event, GaugeMoved))
        draft.entries[place:] = [replace(entry, event=replace(entry.event, moves=moves, owed=owed)), *others]


def roll(
    draft: Draft,
    people: Iterable[str],
    setup: Setup,
    typed: TypedDice | None = None,
    chat_lines: tuple[str, ...] = (),
) -> None:
    """Make the roll, throwing the dice here if none are `typed`. `chat_lines` are where they came from."""
    rollers, results = _rollers(draft, people, setup), dict[str, bool]()
    shares: Sequence[TypedDice | None] = [typed] * len(rollers)
    if len(rollers) > 1 and isinstance(typed, Sequence):
        dice.deal([len(rollers)], typed, Cause.GROUP_DICE_COUNT)
        shares = [[face] for face in typed]
    prepared = draft.find(Prepared, setup.prepared)
    answers_a_request = any(requests.awaited(draft, each, setup) for each in rollers)
    with draft.keeping_secret(setup.secret):
        for character, share in zip(rollers, shares, strict=True):
            planned = rulebook.plan(draft, character, setup)
            draft.heed(planned.objections(), requests.overruled(draft, character, setup))
            if (sides := _gather_dice(draft, planned, share)) is None:
                return
            resolution = planned.resolve(sides, typed=typed is not None)
            _apply(draft, resolution._replace(roll=replace(resolution.roll, chat_lines=chat_lines)))
            waiting = requests.answered_by(draft, character, setup)
            turno = waiting.turno if waiting and waiting.giocata == draft.live_id else draft.moment[1]
            last_moves.remember(draft, character, setup, rolled_for=turno)
            passed = results[character] = resolution.roll.verdict.wins
            if prepared:
                prepared_tests.count_die(draft, prepared, character, passed=passed)
            if waiting and draft.find(Request, waiting.id):
                requests.stop_waiting(draft, waiting, character, passed=passed)
        if prepared and not prepared_tests.still_to_roll(draft, prepared):
            prepared_tests.decide(draft, prepared)
        if not answers_a_request:  # a request tells its own tally, when its last die arrives
            requests.tally(draft, setup, results, headline=True)


def roll_on_score(draft: Draft, score: int, setup: CheckSetup, typed: TypedDice | None = None) -> None:
    require_range("score", score, (draft.house.lowest_score, draft.house.highest_score))
    _require_valid(draft, setup)
    test = check.on_typed_score(draft, score, setup)
    (side,) = dice.roll(draft.roller, [1]) if typed is None else dice.deal([1], typed)
    event = CheckRolled(
        None, setup.characteristic, test, test.judge(dice.single(side)), typed is not None, setup.task
    )
    draft.tell(replace(event, purpose=setup.purpose, secret=setup.secret))


def take_actions(draft: Draft, people: Sequence[str], ids: Sequence[str]) -> None:
    """Take combat actions with no roll. All that they give waits for the roll that it bears on."""
    if not (actions := draft.existing(Action, ids)):
        raise Refusal(Cause.NO_ACTIONS)
    for character in require_someone(people):
        cost = Cost.of_actions(draft.sheet(character), None, actions)
        vitals.require_able(draft, character, cost.pm)
        draft.report(What.ACTIONS_TAKEN, [character], " + ".join(each.name for each in actions))
        _pay(draft, cost)
