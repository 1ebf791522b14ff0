"""Before format 3, a secret or unticked line hid only itself, and not what it did to the sheets."""

from collections.abc import Sequence

from fato_desk.campaign.model import events as e
from fato_desk.campaign.model.draft import Draft
from fato_desk.campaign.model.state import Campaign
from fato_desk.campaign.secrets import untold
from fato_desk.rules.character import Character


def _changed_by(campaign: Campaign, entry: e.Entry) -> list[str]:
    """Return those whose sheets the entry changed, unless that is being kept secret already."""
    if isinstance(event := entry.event, e.EffectGiven):
        people = [] if event.effect.secret else [who.id for who in event.people]
    else:
        people = [character for character, _change in untold.changes_made_by(entry)]
    return [
        each.id
        for each in campaign.existing(Character, people)
        if not any(change.is_of(entry) for change in campaign.untold(each.id).changes)
    ]


def find(campaign: Campaign, entries: Sequence[e.Entry]) -> list[e.Entry]:
    """Return the entries that the players were not told of, and that changed a sheet."""
    standing = [each for each in entries if not (each.undone or each.corrected)]
    unticked = {id for each in standing if isinstance(each.event, e.Posted) for id in each.event.withheld}
    kept_back = (each for each in standing if each.id in unticked or untold.is_secret(campaign, each))
    return [each for each in kept_back if _changed_by(campaign, each)]


def whose(campaign: Campaign, entries: Sequence[e.Entry]) -> list[str]:
    return list(dict.fromkeys(each for entry in entries for each in _changed_by(campaign, entry)))


def keep(draft: Draft, entries: Sequence[e.Entry]) -> None:
    for entry in entries:
        if untold.is_secret(draft, entry):
            untold.mark(draft, entry, secret=True)
        else:  # only the post that left it out remembers that it was unticked
            untold.withhold(draft, entry)
    draft.report(e.What.OLDER_SECRETS_KEPT)
