"""A prepared Test at the table: who has rolled, who is still to, and the group's verdict."""

from msgspec.structs import replace

from fato_desk.campaign.model.draft import Draft
from fato_desk.campaign.model.events import GroupTallied
from fato_desk.campaign.model.ownership import joined_id
from fato_desk.campaign.model.quest_records import Attempt, Prepared, Takers
from fato_desk.campaign.model.records import new_id
from fato_desk.campaign.model.state import Campaign
from fato_desk.campaign.rolls import consequences, takers, wounds
from fato_desk.rules.character import Character
from fato_desk.rules.sheet import Sheet


def _id(campaign: Campaign, check: str) -> str:
    return joined_id(campaign.place[0], check)


def attempt_of(campaign: Campaign, check: str) -> Attempt | None:
    return campaign.find(Attempt, _id(campaign, check))


def verdict_of(campaign: Campaign, check: str | None) -> bool | None:
    attempt = attempt_of(campaign, check or "")
    return attempt.verdict if attempt else None


def party(campaign: Campaign) -> list[Sheet]:
    return [sheet for sheet in map(campaign.sheet, campaign.at_table()) if not sheet.is_png]


def still_to_roll(campaign: Campaign, prepared: Prepared) -> list[str]:
    """Once it has a verdict, all who would take it again."""
    attempt = attempt_of(campaign, prepared.id)
    rolled = attempt.results if attempt and attempt.verdict is None else {}
    if rolled and prepared.takers is Takers.BEST:
        return []
    able = takers.takers(campaign, prepared, party(campaign))
    return [sheet.id for sheet, _check in able if sheet.id not in rolled]


def needed(campaign: Campaign, prepared: Prepared) -> int:
    return takers.should_pass(prepared, takers.group_size(campaign, prepared, party(campaign)))


def count_die(draft: Draft, prepared: Prepared, character: str, *, passed: bool) -> None:
    """A die rolled after the verdict begins the Test again."""
    attempt = attempt_of(draft, prepared.id)
    if attempt is None or attempt.verdict is not None:
        attempt = Attempt(_id(draft, prepared.id), new_id())
    draft.put(replace(attempt, results=attempt.results | {character: passed}))


def wound_key(attempt: Attempt, character: str) -> str:
    return joined_id(attempt.key, character)


def tally_of(draft: Draft, prepared: Prepared, attempt: Attempt) -> GroupTallied:
    people = [draft.who(each.id) for each in draft.existing(Character, attempt.results)]
    passed, failed = (
        tuple(who for who in people if attempt.results[who.id] is side) for side in (True, False)
    )
    story = prepared.of_group(passed=bool(attempt.verdict)).text
    return GroupTallied(prepared.characteristic, passed, failed, needed=attempt.needed, story=story)


def suffer_verdict(draft: Draft, prepared: Prepared, attempt: Attempt, *, secret: bool) -> None:
    """It falls on every PG who stands. One who passed comes first, to get the items."""
    prepared_outcome = prepared.of_group(passed=bool(attempt.verdict))
    standing = [sheet.id for sheet in party(draft) if sheet.health.can_act]
    standing.sort(key=lambda each: (each not in attempt.results, not attempt.results.get(each)))
    draft.put(replace(attempt, borne_by=tuple(standing)))
    for character in standing if prepared_outcome.damage else ():
        wounds.suffer_hazard(
            draft, character, prepared_outcome.damage, secret=secret, key=wound_key(attempt, character)
        )
    consequences.bestow(draft, standing, prepared_outcome)


def decide(draft: Draft, prepared: Prepared, *, secret: bool) -> None:
    """Whoever has not rolled counts as failing."""
    attempt = attempt_of(draft, prepared.id)
    if attempt is None or attempt.verdict is not None:
        attempt = Attempt(_id(draft, prepared.id), new_id())
    least = needed(draft, prepared)
    results = dict.fromkeys(_missing(draft, prepared, attempt), False) | attempt.results
    attempt = replace(attempt, results=results, needed=least, verdict=sum(results.values()) >= least)
    tally = tally_of(draft, prepared, attempt)
    with draft.keeping_secret(secret):
        if len(attempt.results) != 1 or tally.story:
            draft.tell(tally, headline=len(attempt.results) > 1)
        suffer_verdict(draft, prepared, attempt, secret=secret)


def _missing(campaign: Campaign, prepared: Prepared, attempt: Attempt) -> list[str]:
    if prepared.takers is Takers.BEST:
        return []
    meant = (sheet.id for sheet in party(campaign) if takers.is_for(campaign, prepared, sheet))
    return [each for each in meant if each not in attempt.results]


def start_afresh(draft: Draft, checks: tuple[str, ...]) -> None:
    for check in checks:
        draft.discard(Attempt, _id(draft, check))
