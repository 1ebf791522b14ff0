"""The lines that gather under the Esito, and the post that they make with the Fato's prose."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from fato_desk.campaign.model import events as e
from fato_desk.campaign.model.draft import Draft
from fato_desk.campaign.model.state import Campaign
from fato_desk.campaign.secrets import untold
from fato_desk.campaign.secrets.untold import Giveaway
from fato_desk.campaign.story import posts
from fato_desk.rules.gauges import Gauge
from fato_desk.wording import chat, roll_lines
from fato_desk.wording.audience import Audience
from fato_desk.wording.chat_sentences import in_words
from fato_desk.wording.language import _
from fato_desk.wording.pasting import full_stop, pasteable, with_speech

SUMMARY = "summary"


class UntoldLine(NamedTuple):
    key: str
    text: str
    ticked: bool
    is_prose: bool = False
    entry: e.Entry | None = None  # none for the summary
    giveaways: Sequence[Giveaway] = ()
    is_moved: bool = False  # into the prose


class Post(NamedTuple):
    text: str
    story: str  # without the figures
    giveaways: Sequence[Giveaway] = ()
    sure_giveaways: Sequence[Giveaway] = ()  # without those of moved lines that no longer stand in the prose


def _is_news(event: e.Event) -> bool:
    """The players keep their own PM."""
    if isinstance(event, e.GaugeMoved):
        return event.shift.gauge is Gauge.VITALITA
    return not isinstance(event, e.Corrected) or event.gauge is Gauge.VITALITA


def lines(
    campaign: Campaign, since_last_post: Sequence[e.Entry], latest: Iterable[e.Entry], *, dice: bool = True
) -> list[UntoldLine]:
    """The last line is the summary, which starts unticked and is worded only once it is wanted."""
    audience = Audience.at_table(campaign, since_last_post)
    draft = posts.draft_of(campaign, posts.draft_id(campaign))
    heard = [
        (entry, event)
        for entry in posts.still_to_tell(campaign, since_last_post)
        if _is_news(entry.event) and (event := audience.hears(entry.event))
    ]
    stories, found = dict(roll_lines.stories(event for _entry, event in heard)), []
    for place, (entry, event) in enumerate(heard):
        text, giveaways = full_stop(in_words(event, dice=dice)), audience.line_gives_away(event, entry.time)
        found.append(
            UntoldLine(str(entry.id), text, not untold.is_withheld(campaign, entry), False, entry, giveaways)
        )
        if story := stories.get(place):
            is_ticked = f"story {e.first_version(entry)}" not in draft.flipped  # also once it is corrected
            found.append(
                UntoldLine(f"story {entry.id}", full_stop(with_speech(story)), is_ticked, True, entry)
            )
    if campaign.at_table():
        is_wanted = SUMMARY in (*draft.flipped, *draft.moved)
        summary = (
            chat.summary(campaign, latest)
            if is_wanted
            else chat.ChatText(_("Summary of how everyone stands"))
        )
        found.append(UntoldLine(SUMMARY, summary.text, SUMMARY in draft.flipped, giveaways=summary.giveaways))
    return [line._replace(is_moved=True) if line.key in draft.moved else line for line in found if line.text]


def flip(draft: Draft, line: UntoldLine) -> None:
    if line.entry and not line.is_prose:
        posts.flip_entry(draft, line.entry)
    else:
        posts.flip(
            draft, posts.draft_id(draft), f"story {e.first_version(line.entry)}" if line.entry else line.key
        )


def move_into_text(draft: Draft, line: UntoldLine, text: str) -> None:
    if line.entry and not (line.ticked or line.is_prose):
        posts.flip_entry(draft, line.entry)
    posts.append(draft, posts.draft_id(draft), text, line.key)


def _giveaways_of(some_lines: Iterable[UntoldLine]) -> list[Giveaway]:
    return [each for line in some_lines for each in line.giveaways]


def compose(prose: str, gathered: Iterable[UntoldLine]) -> Post:
    going = [line for line in gathered if line.ticked or line.is_moved]
    ticked = [line for line in going if not line.is_moved]
    story = " ".join([with_speech(prose).strip(), *(line.text for line in ticked if line.is_prose)]).strip()
    parts = (story, *(line.text for line in ticked if not line.is_prose))
    text = " | ".join(filter(None, map(pasteable, parts)))
    verbatim = [line for line in going if not line.is_moved or line.text in prose]
    return Post(text, story, giveaways=_giveaways_of(going), sure_giveaways=_giveaways_of(verbatim))
