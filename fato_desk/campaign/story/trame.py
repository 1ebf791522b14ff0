"""What belongs to a trama. Only giocate, quests and notes are filed, and the rest follows from them."""

from collections.abc import Collection, Iterable
from datetime import date
from functools import cached_property

from msgspec.structs import replace

from fato_desk.campaign.model import links
from fato_desk.campaign.model.draft import Draft
from fato_desk.campaign.model.events import What
from fato_desk.campaign.model.quest_records import Quest
from fato_desk.campaign.model.records import Giocata, Note
from fato_desk.campaign.model.state import Campaign
from fato_desk.campaign.model.story_records import Cover, Meeting, Memo, Trama
from fato_desk.campaign.quests import prep
from fato_desk.campaign.secrets.knowledge import Knowable
from fato_desk.campaign.story import memos
from fato_desk.campaign.table import meetings
from fato_desk.rules.character import Character, Role

IDLE_AFTER = 14  # days with no giocata


def of_memo(campaign: Campaign, memo: Memo) -> Trama | None:
    home = campaign.find(Quest, memo.quest) or campaign.find(Giocata, memo.giocata)
    return campaign.find(Trama, memo.trama) or campaign.find(Trama, home.trama if home else None)


def at_table(campaign: Campaign) -> Trama | None:
    return campaign.find(Trama, giocata.trama) if (giocata := campaign.live) else None


def last_days(campaign: Campaign) -> dict[str, date]:
    """Return, by trama, the day of its last giocata, or else the day on which it was begun."""
    played = {each.trama: each.day for each in campaign.giocate_by_day()}
    return {each.id: played.get(each.id, each.begun) for each in campaign.all(Trama)}


def file_under(draft: Draft, id: str, chosen: Collection[str]) -> None:
    """Those giocate and quests belong to the trama from now on, and no others."""
    trama = draft.get(Trama, id)
    every: list[Giocata | Quest] = [*draft.all(Giocata), *draft.all(Quest)]
    moved = [each for each in every if (each.id in chosen) != (each.trama == id)]
    for each in moved:
        draft.put(replace(each, trama=id if each.id in chosen else None))
    if moved:
        draft.report(What.FILED, name=trama.name)


class StorySoFar:
    """This is a trama as it stands. It must not outlive a step."""

    def __init__(self, campaign: Campaign, trama: Trama) -> None:
        self.campaign, self.trama = campaign, trama
        self.giocate = [each for each in campaign.giocate_by_day() if each.trama == trama.id]
        self.quests = [each for each in prep.quests(campaign) if each.trama == trama.id]

    @cached_property
    def memos(self) -> list[Memo]:
        """The oldest comes first."""
        homes = {each.id for each in self.giocate} | {each.id for each in self.quests}
        likely = (
            each
            for each in self.campaign.all(Memo)
            if each.trama == self.trama.id or each.quest in homes or each.giocata in homes
        )
        own = (each for each in likely if of_memo(self.campaign, each) == self.trama)
        return sorted(own, key=lambda each: (each.written, each.id))

    @cached_property
    def notes_by_giocata(self) -> dict[str | None, list[Memo]]:
        """A clue counts for the giocate in which it was learnt, and one that nobody knows for none."""
        own, found = {each.id for each in self.giocate}, dict[str | None, list[Memo]]()
        for memo in (
            each for each in self.memos if not each.is_thread and (each.known_to or not each.is_clue)
        ):
            learnt_in = {each.giocata for each in memo.learnt.values()} & own
            for home in learnt_in or [memo.giocata if memo.giocata in own else None]:
                found.setdefault(home, []).append(memo)
        return found

    def giocate_of(self, quest: Quest) -> list[Giocata]:
        return [each for each in self.giocate if each.scene in quest.scenes]

    @property
    def threads(self) -> list[Memo]:
        return [
            each for each in memos.open_threads(self.campaign) if of_memo(self.campaign, each) == self.trama
        ]

    @cached_property
    def meetings(self) -> dict[str, list[tuple[Giocata, Meeting]]]:
        """These are by PNG, with the latest last."""
        found: dict[str, list[tuple[Giocata, Meeting]]] = {}
        for giocata in self.giocate:
            for meeting in meetings.in_giocata(self.campaign, giocata):
                found.setdefault(meeting.subject or "", []).append((giocata, meeting))
        return found

    def have_met(self, png: str) -> list[str]:
        return list(dict.fromkeys(pg for _giocata, each in self.meetings.get(png, ()) for pg in each.pgs))

    def _named(self) -> Iterable[str]:
        campaign = self.campaign
        yield from (each for giocata in self.giocate for each in giocata.everyone)
        for note in campaign.existing(Note, [self.trama.id]):
            yield from (each.id for each in links.in_record(campaign, note))
        for scene in (each for quest in self.quests for each in prep.scenes_of(campaign, quest)):
            yield from (each.png for each in scene.cast if not each.copies)
        yield from (each for memo in self.memos for each in memo.named)

    @cached_property
    def pngs(self) -> list[Character]:
        """Those who were met come first, the last one met at their head."""
        met = sorted(self.meetings, key=lambda each: self.meetings[each][-1][0].day, reverse=True)
        people = self.campaign.existing(Character, dict.fromkeys((*met, *self._named())))
        return [each for each in people if each.role is Role.PNG and each.copy_in is None]

    @cached_property
    def facts(self) -> list[Knowable]:
        known = (each for each in self.memos if each.is_clue or each.public or each.known_to)
        return [*known, *self.campaign.existing(Cover, (each.id for each in self.pngs))]

    @cached_property
    def pgs(self) -> list[Character]:
        """These have played in it or know something of it. Those of its last giocata come first."""
        played = (pg for each in reversed(self.giocate) for pg in self.campaign.pgs_of(each))
        knowing = (pg for each in self.facts for pg in each.known_to)
        return self.campaign.existing(Character, dict.fromkeys((*played, *knowing)))
