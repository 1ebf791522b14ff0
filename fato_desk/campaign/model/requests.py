"""The bookkeeping of rolls that wait for a player's dice."""

from collections.abc import Callable, Mapping, Sequence

from fato_desk.campaign.model.draft import Draft, without
from fato_desk.campaign.model.events import GroupTallied, What
from fato_desk.campaign.model.records import Request, new_id
from fato_desk.campaign.model.setups import CheckSetup, Setup
from fato_desk.campaign.model.state import Campaign
from fato_desk.rules.character import Character
from fato_desk.rules.melee import Move
from fato_desk.rules.refusal import Rule


def awaited(campaign: Campaign, character: str, setup: Setup) -> Request | None:
    return next((request for request in campaign.requests(character) if request.setup == setup), None)


def answered_by(campaign: Campaign, character: str, setup: Setup) -> Request | None:
    """A dodge answers a request to parry the same attacker, and any attack one to attack the same target."""

    def meets_the_same_blow(asked: Setup) -> bool:
        are_moves = setup.move and asked.move and (setup.move is Move.ATTACK) == (asked.move is Move.ATTACK)
        is_open_to_it = not asked.is_half_rolled and (asked.secret or not setup.secret)
        return bool(are_moves) and asked.opponent == setup.opponent and is_open_to_it

    alike = (each for each in campaign.requests(character) if meets_the_same_blow(each.setup))
    return awaited(campaign, character, setup) or next(alike, None)


def overruled(campaign: Campaign, character: str, setup: Setup) -> tuple[Rule, ...]:
    """Return the rules that the Fato overruled when asking for that roll."""
    return request.overruled if (request := awaited(campaign, character, setup)) else ()


def leave_waiting(draft: Draft, people: Sequence[str], setup: Setup) -> None:
    """Record that those people owe the roll. Asking again for the same roll is only a reminder."""
    if waiting := tuple(each for each in people if not awaited(draft, each, setup)):
        number = 1 + max((request.number for request in draft.all(Request)), default=0)
        overruled = tuple(dict.fromkeys(Rule(breach.code) for breach in draft.breaches))
        draft.put(Request(new_id(), number, setup, waiting, *draft.moment, overruled, asked=draft.now))


def stop_waiting(draft: Draft, request: Request, character: str, *, passed: bool | None = None) -> None:
    """Stop waiting for a character who has rolled or, if `passed` is None, no longer needs to."""
    request = draft.get(Request, request.id)
    results = request.results if passed is None else request.results | {character: passed}
    request = draft.edit(Request, request.id, waiting=without(request.waiting, character), results=results)
    if not request.waiting:
        draft.remove(request)
        tally(draft, request.setup, results)


def tally(draft: Draft, setup: Setup, results: Mapping[str, bool], *, headline: bool = False) -> None:
    people = [draft.who(each.id) for each in draft.existing(Character, results)]
    if len(people) > 1 and isinstance(setup, CheckSetup) and not setup.prepared:  # that has its own verdict
        passed, failed = (tuple(who for who in people if results[who.id] is side) for side in (True, False))
        event = GroupTallied(setup.characteristic, passed, failed, setup.purpose, secret=setup.secret)
        draft.tell(event, headline=headline)


def drop_requests(draft: Draft, character: str, which: Callable[[Request], bool]) -> None:
    for request in draft.all(Request):
        if character in request.waiting and which(request):
            stop_waiting(draft, request, character)


def withdraw(draft: Draft, people: Sequence[str], setup: Setup) -> None:
    owed = {each: request for each in people if (request := awaited(draft, each, setup))}
    if owed:
        draft.report(What.REQUEST_WITHDRAWN, owed)
    for character, request in owed.items():
        stop_waiting(draft, request, character)
