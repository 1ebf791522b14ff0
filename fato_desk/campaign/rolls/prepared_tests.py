"""A prepared Test: who takes it, who has rolled at the table, and the group's verdict."""

from collections.abc import Sequence

from msgspec.structs import replace

from fato_desk.campaign.model.draft import Draft
from fato_desk.campaign.model.events import GroupTallied
from fato_desk.campaign.model.ownership import joined_id
from fato_desk.campaign.model.quest_records import Attempt, Prepared, Takers
from fato_desk.campaign.model.records import new_id
from fato_desk.campaign.model.setups import CheckSetup
from fato_desk.campaign.model.state import Campaign
from fato_desk.campaign.rolls import consequences
from fato_desk.campaign.rolls.check import PlannedCheck
from fato_desk.rules.abilities import Ability, Use
from fato_desk.rules.character import Character
from fato_desk.rules.check import Check
from fato_desk.rules.sheet import Sheet


def setup_of(prepared: Prepared) -> CheckSetup:
    return CheckSetup(
        prepared.characteristic,
        prepared.cd,
        task=prepared.task,
        ability=prepared.ability,
        prepared=prepared.id,
        secret=prepared.secret,
    )


def is_for(campaign: Campaign, prepared: Prepared, sheet: Sheet) -> bool:
    """A Test that uses an ability is for those who have it."""
    ability = campaign.find(Ability, prepared.ability)
    is_named = prepared.takers is not Takers.NAMED or sheet.id in prepared.named
    return is_named and (ability is None or ability in sheet.abilities)


def as_allowed(
    campaign: Campaign, prepared: Prepared, sheet: Sheet, uses: Sequence[Use] = ()
) -> PlannedCheck:
    """Return the Test as that character may take it: without its ability, if the table would refuse that."""
    whole = PlannedCheck(campaign, sheet, setup_of(prepared), uses=uses)
    return PlannedCheck(campaign, sheet, replace(whole.setup, ability=None)) if whole.objections() else whole


def who_takes(
    campaign: Campaign, prepared: Prepared, party: Sequence[Sheet], *, at_table: bool = False
) -> list[tuple[Sheet, Check]]:
    """Return who takes the Test, and how. Those who are down do not. Past uses count only `at_table`."""
    able = [
        (sheet, as_allowed(campaign, prepared, sheet, campaign.uses(sheet.id) if at_table else ()).check)
        for sheet in party
        if sheet.health.can_act and is_for(campaign, prepared, sheet)
    ]
    return sorted(able, key=lambda each: -each[1].target)[:1] if prepared.takers is Takers.BEST else able


def group_size(campaign: Campaign, prepared: Prepared, party: Sequence[Sheet]) -> int:
    """Count those whom the Test is for, including those who are down, who count as failing."""
    size = sum(is_for(campaign, prepared, sheet) for sheet in party)
    return min(1, size) if prepared.takers is Takers.BEST else size


def should_pass(prepared: Prepared, group: int) -> int:
    return max(1, min(group, prepared.least or group // 2 + 1))


def party(campaign: Campaign) -> list[Sheet]:
    return [
        sheet
        for sheet in map(campaign.sheet, campaign.at_table())
        if not (sheet.is_png or campaign.absence(sheet.id))
    ]


def needed(campaign: Campaign, prepared: Prepared) -> int:
    return should_pass(prepared, group_size(campaign, prepared, party(campaign)))


def attempt_of(campaign: Campaign, check: str | None) -> Attempt | None:
    return campaign.find(Attempt, joined_id(campaign.live_id, check))


def verdict_of(campaign: Campaign, check: str | None) -> bool | None:
    return attempt.verdict if (attempt := attempt_of(campaign, check)) else None


def _open_attempt(campaign: Campaign, prepared: Prepared) -> Attempt:
    """Return the attempt under way, or a new one if there is none or it has a verdict."""
    attempt = attempt_of(campaign, prepared.id)
    if attempt and attempt.verdict is None:
        return attempt
    return Attempt(joined_id(campaign.live_id, prepared.id), new_id())


def start_afresh(draft: Draft, checks: Sequence[str]) -> None:
    for check in checks:
        draft.discard(Attempt, joined_id(draft.live_id, check))


def still_to_roll(campaign: Campaign, prepared: Prepared) -> list[str]:
    rolled = _open_attempt(campaign, prepared).results
    if rolled and prepared.takers is Takers.BEST:
        return []
    able = who_takes(campaign, prepared, party(campaign), at_table=True)
    return [sheet.id for sheet, _check in able if sheet.id not in rolled]


def count_die(draft: Draft, prepared: Prepared, character: str, *, passed: bool) -> None:
    attempt = _open_attempt(draft, prepared)
    draft.put(replace(attempt, results=attempt.results | {character: passed}))


def consequences_of(prepared: Prepared, attempt: Attempt) -> list[consequences.Consequence]:
    outcome = prepared.of_group(passed=bool(attempt.verdict))
    return consequences.of_prepared(outcome, attempt.borne_by, attempt.key)


def suffer_verdict(draft: Draft, prepared: Prepared, attempt: Attempt) -> None:
    """Apply the verdict to every standing PG. One who passed comes first, and so gets the items."""
    standing = [sheet.id for sheet in party(draft) if sheet.health.can_act]
    standing.sort(key=lambda each: (each not in attempt.results, not attempt.results.get(each)))
    attempt = draft.put(replace(attempt, borne_by=tuple(standing)))
    consequences.apply_all(draft, consequences_of(prepared, attempt))


def decide(draft: Draft, prepared: Prepared) -> None:
    """Give the group's verdict, counting whoever has not rolled as failing."""
    attempt, least = _open_attempt(draft, prepared), needed(draft, prepared)
    meant = () if prepared.takers is Takers.BEST else party(draft)
    missing = (each.id for each in meant if is_for(draft, prepared, each) and each.id not in attempt.results)
    results = dict.fromkeys(missing, False) | attempt.results
    verdict, people = sum(results.values()) >= least, draft.existing(Character, results)
    passed, failed = (
        tuple(draft.who(each.id) for each in people if results[each.id] is side) for side in (True, False)
    )
    if (story := prepared.of_group(passed=verdict).text) or len(results) != 1:
        tally = GroupTallied(prepared.characteristic, passed, failed, needed=least, story=story)
        draft.tell(tally, headline=len(results) > 1)
    suffer_verdict(draft, prepared, replace(attempt, results=results, needed=least, verdict=verdict))
