"""Who has posted, who is awaited and since when, and who took part at all."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from fato_desk.campaign.model import events as e
from fato_desk.campaign.model.event_traits import Reach, traits_of
from fato_desk.campaign.model.events import What
from fato_desk.campaign.model.records import ChatPost, Giocata
from fato_desk.campaign.model.state import Campaign
from fato_desk.campaign.story import chat_posts
from fato_desk.campaign.table import absences
from fato_desk.rules.character import Character, Role


class Presence(NamedTuple):
    posted_at: str | None = None  # the clock of an action that is not answered yet
    awaited_since: datetime | None = None


def of_players(campaign: Campaign, open_posts: Sequence[ChatPost]) -> dict[str, Presence]:
    """Players post in order, so one is awaited since the last Esito or the last action, whichever is later.

    One who owes a roll is awaited since it was asked for.
    """
    if (giocata := campaign.live) is None:
        return {}
    unanswered = [each for each in open_posts if not chat_posts.is_answered(campaign, each)]
    actions = {each.character: each for each in unanswered if each.said.is_action}
    have_dice = {each.character for each in unanswered if each.has_unused_dice}
    since = max(
        [giocata.players_awaited_since or giocata.started, *(each.written for each in actions.values())]
    )
    asked = {pg: each.asked or since for each in reversed(campaign.requests_here()) for pg in each.waiting}
    found, acted = {}, set(giocata.acted)
    for pg in (each.id for each in campaign.existing(Character, giocata.seats) if each.role is Role.PG):
        action, owes_since = actions.get(pg), None if pg in have_dice else asked.get(pg)
        is_to_post = not action and pg not in acted and campaign.can_play(pg)
        awaited = owes_since or (since if is_to_post else None)
        found[pg] = Presence(action.said.clock if action else None, awaited)
    return found


_NO_SIGN_OF_PLAY = (*absences.HAPPENINGS.values(), What.CAME_BACK, What.RESTED, What.EFFECT_EXPIRED)


def is_seen_in_the_chat(event: e.Event) -> bool:
    """The players need not be told that one of them has posted."""
    is_a_tick = isinstance(event, e.Happened) and event.what in (What.ACTED, What.SPEAKER_NAMED)
    return is_a_tick or isinstance(event, e.Said)


def _shows_play(event: e.Event) -> bool:
    if isinstance(event, e.Happened):
        is_public = traits_of(event).reach is not Reach.FATO
        return is_seen_in_the_chat(event) or (is_public and event.what not in _NO_SIGN_OF_PLAY)
    is_done_to_anyone = isinstance(
        event, e.Requested | e.LineCopied | e.GaugeSet | e.Posted | e.Noted | e.SheetEdited | e.Learnt
    )
    return not is_done_to_anyone


def who_took_part(campaign: Campaign, giocata: Giocata, events: Sequence[e.Event]) -> list[str]:
    """Leave out each PG that never posted, rolled or was played on, unless that is all of them."""
    seen = {who.id for event in events if _shows_play(event) for who in e.people_in(event)}
    seen |= {each.character or "" for each in campaign.all(ChatPost) if each.giocata == giocata.id}
    people = campaign.existing(Character, dict.fromkeys((*giocata.seats, *giocata.departed)))
    anyone_played = any(each.id in seen for each in people if each.role is Role.PG)
    return [each.id for each in people if each.role is Role.PNG or each.id in seen or not anyone_played]
