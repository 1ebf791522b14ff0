"""The lines that gather under the Esito, and the post that they make with the Fato's prose."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from fato_desk.campaign.model import events as e
from fato_desk.campaign.model.state import Campaign
from fato_desk.campaign.story import posts
from fato_desk.rules.gauges import Gauge
from fato_desk.wording import chat, roll_lines
from fato_desk.wording.audience import Audience
from fato_desk.wording.pasting import full_stop, pasteable, with_speech

SUMMARY = "summary"


class UntoldLine(NamedTuple):
    key: str
    text: str
    ticked: bool
    is_prose: bool = False


class Post(NamedTuple):
    text: str
    story: str  # without the figures


def _is_news(event: e.Event) -> bool:
    """The players keep their own PM."""
    if isinstance(event, e.GaugeMoved):
        return event.shift.gauge is Gauge.VITALITA
    return not isinstance(event, e.Corrected) or event.gauge is Gauge.VITALITA


def lines(
    campaign: Campaign,
    since_last_post: Sequence[e.Entry],
    latest: Iterable[e.Entry],
    glimpse: int | None = None,
) -> list[UntoldLine]:
    """The last is the summary, which starts unticked. Until it is ticked, `glimpse` limits its characters."""
    audience, draft = Audience.at_table(campaign), posts.draft_of(campaign, posts.draft_id(campaign))
    heard = {
        entry.id: event
        for entry in posts.untold(campaign, since_last_post)
        if _is_news(entry.event) and (event := audience.hears(entry.event))
    }
    ids = list(heard)
    stories = {ids[place]: story for place, story in roll_lines.stories(heard.values())}
    found = []
    for id, event in heard.items():
        found.append(UntoldLine(str(id), full_stop(chat.in_words(event)), True))
        found.append(
            UntoldLine(f"story {id}", full_stop(with_speech(stories.get(id, ""))), True, is_prose=True)
        )
    if campaign.at_table():
        found.append(
            UntoldLine(
                SUMMARY, chat.summary(campaign, latest, None if SUMMARY in draft.flipped else glimpse), False
            )
        )
    return [
        line._replace(ticked=not line.ticked) if line.key in draft.flipped else line
        for line in found
        if line.text and line.key not in draft.moved
    ]


def compose(prose: str, gathered: Iterable[UntoldLine]) -> Post:
    ticked = [line for line in gathered if line.ticked]
    story = " ".join([with_speech(prose).strip(), *(line.text for line in ticked if line.is_prose)]).strip()
    parts = (story, *(line.text for line in ticked if not line.is_prose))
    return Post(" | ".join(filter(None, map(pasteable, parts))), story)
