"""Before format 3, a secret or unticked line hid only itself, and not what it did to the sheets."""

from collections.abc import Sequence

from fato_desk.campaign.model import events as e
from fato_desk.campaign.model.draft import Draft
from fato_desk.campaign.model.state import Campaign
from fato_desk.campaign.secrets import untold


def _left_a_trace(entry: e.Entry) -> bool:
    if isinstance(entry.event, e.EffectGiven):
        return not entry.event.effect.secret
    return any(untold.changes_made_by(entry))


def find(campaign: Campaign, entries: Sequence[e.Entry]) -> list[e.Entry]:
    """Return the entries that the players were not told of, and that changed a sheet."""
    standing = [each for each in entries if not (each.undone or each.corrected)]
    unticked = {id for each in standing if isinstance(each.event, e.Posted) for id in each.event.withheld}
    kept_back = (each for each in standing if each.id in unticked or untold.is_secret(campaign, each))
    return list(filter(_left_a_trace, kept_back))


def keep(draft: Draft, entries: Sequence[e.Entry]) -> None:
    for entry in entries:
        untold.mark(draft, entry, secret=True)
    draft.report(e.What.OLDER_SECRETS_KEPT)
