"""A trama, its meetings and what is known of it, in words."""

from collections.abc import Iterable
from datetime import date

from fato_desk.campaign.model.quest_records import Quest
from fato_desk.campaign.model.records import Giocata, Status
from fato_desk.campaign.model.state import Campaign
from fato_desk.campaign.model.story_records import Cover, Faction, Meeting, Memo, Place, Trama
from fato_desk.campaign.quests.clues import FragileClue
from fato_desk.campaign.secrets import knowledge
from fato_desk.campaign.secrets.knowledge import Knowable
from fato_desk.campaign.story import briefing, trame
from fato_desk.campaign.story.trame import StorySoFar
from fato_desk.rules.character import Character
from fato_desk.rules.gauges import Health
from fato_desk.rules.names import one_line
from fato_desk.wording import articles, breakdowns, days
from fato_desk.wording.audience import Audience
from fato_desk.wording.figures import capital, listed
from fato_desk.wording.language import N_, _, ngettext
from fato_desk.wording.pasting import full_stop, sayable
from fato_desk.wording.terms import condition, term

KINDS = {Trama: N_("Trama"), Place: N_("Place"), Faction: N_("Faction")}
_MOST_RECALLED = 3  # giocate


def names(campaign: Campaign, people: Iterable[str]) -> str:
    return listed(each.name for each in campaign.existing(Character, people))


def fact_text(campaign: Campaign, fact: Knowable) -> str:
    if isinstance(fact, Memo):
        return fact.text
    return _("{cover} is {name}", cover=capital(fact.name), name=campaign.get(Character, fact.id).name)


def learning(campaign: Campaign, fact: Knowable, pg: Character) -> str:
    if (when := knowledge.when_learnt(fact, pg.id)) is None:
        return _("{name} does not know it", name=pg.name)
    giocata = campaign.find(Giocata, when.giocata)
    since = breakdowns.commas(
        days.short(giocata.day if giocata else when.day), giocata.name if giocata else ""
    )
    return _("{name} has known it since {when}", name=pg.name, when=since)


def state_of(trama: Trama, last_day: date, threads: int) -> str:
    if trama.ended:
        return _("ended")
    if (idle := (date.today() - last_day).days) > trame.IDLE_AFTER:
        return _("idle for {n} days", n=idle)
    return ngettext("{n} open", "{n} open", threads) if threads else _("running")


def status_of(giocata: Giocata) -> str:
    """Say whether it is under way or paused. A closed one needs no word."""
    return {Status.LIVE: _("under way"), Status.PAUSED: _("paused")}.get(giocata.status, "")


def progress_of(story: StorySoFar, quest: Quest) -> str:
    played = story.giocate_of(quest)
    return _("played") if any(each.ending for each in played) else _("under way") if played else _("to play")


def parting(png: Character, meeting: Meeting) -> str:
    """Say how it left, unless it was whole and simply there."""
    is_hurt = meeting.health not in (None, Health.ILLESO)
    hurt = condition(meeting.health, png.gender) if meeting.health and is_hurt else ""
    return breakdowns.commas(term(meeting.absence) if meeting.absence else "", hurt)


def fragility(found: FragileClue) -> str:
    return _(
        "The ending “{scene}” needs the clue “{clue}”, and a single die of “{test}” can lose it. "
        "Give it a second way to be found.",
        scene=found.ending.name,
        clue=found.clue.text[:120],
        test=found.check.name,
    )


def recap(story: StorySoFar, pgs: list[str]) -> str:
    """This is for the chat. It holds only what all of those PGs know, and no true name behind a cover."""
    campaign, shared = story.campaign, briefing.shared_by(story, pgs)
    evenings = (
        breakdowns.commas(
            days.short(each.day), place.name if (place := campaign.find(Place, each.place)) else ""
        )
        for each in shared.giocate[-_MOST_RECALLED:]
    )
    met = []
    for png in campaign.existing(Character, shared.met):
        meetings = [each for _giocata, each in story.meetings[png.id]]
        was_unveiled = set(pgs) <= {pg for each in meetings if not each.cover for pg in each.pgs}
        known_as = next((each.cover for each in reversed(meetings) if each.cover), png.name)
        met.append(sayable(png.name if was_unveiled else known_as))
    facts = [full_stop(one_line(each.text)) for each in shared.facts if not isinstance(each, Cover)]
    parts = (
        _("You were together: {when}.", when="; ".join(evenings)) if shared.giocate else "",
        articles.fitted(_("You have met {people}.", people=listed(met)), met) if met else "",
        _("You know this: {facts}", facts=" ".join(facts)) if facts else "",
    )
    text = " ".join(filter(None, parts))
    return Audience.at_table(campaign).masked(f"{_('Where we were')}. {text}") if text else ""
