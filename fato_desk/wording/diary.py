"""The journal as the story of an evening: grouped by giocata and turno, with the edits folded away."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from datetime import datetime
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from fato_desk.campaign.model import events as e
from fato_desk.campaign.model import links
from fato_desk.campaign.model.event_traits import Home, Showing, traits_of
from fato_desk.campaign.model.mentions import Mention
from fato_desk.campaign.model.records import Giocata
from fato_desk.campaign.model.state import Campaign
from fato_desk.campaign.model.story_records import Memo
from fato_desk.campaign.roster.gauge_corrections import is_correctable
from fato_desk.campaign.secrets import untold
from fato_desk.rules.character import Character
from fato_desk.wording.figures import listed
from fato_desk.wording.journal import said_in_chat, sentence
from fato_desk.wording.language import _, ngettext


class Shape(Enum):
    GIOCATA = auto()
    TURNO = auto()
    FOLD = auto()
    ENTRY = auto()
    PROSE = auto()  # a post or a note


class Offer(Enum):
    """An offer is something that the Fato can do with a line."""

    CORRECT = auto()
    DISCLOSE = auto()
    COPY_AGAIN = auto()
    EDIT = auto()
    UNFOLD = auto()


@lru_cache(256)  # each painting asks again, and the time zone is slow to look up
def _local_clock(time: datetime) -> str:
    return f"{time.astimezone():%H:%M}"


class DiaryLine(NamedTuple):
    shape: Shape
    text: str
    entry: e.Entry  # for a heading or a fold, the first under it
    chip: str = ""
    private: bool = False
    offer: Offer | None = None
    struck: str = ""  # why it no longer stands
    links: Sequence[Mention] = ()

    @property
    def clock(self) -> str:
        """A line of the chat has the chat's time, and not that of its pasting."""
        event = self.entry.event
        return (isinstance(event, e.Said) and event.clock) or _local_clock(self.entry.time)


def who_knows(campaign: Campaign, public: bool, known_to: Iterable[str]) -> str:
    if public:
        return _("public")
    people = listed(each.name for each in campaign.existing(Character, known_to))
    return _("known to {people}", people=people) if people else _("for you alone")


def memo_chip(campaign: Campaign, memo: Memo) -> str:
    kind = _("Open thread") if memo.is_thread else _("Clue") if memo.is_clue else _("Note")
    if memo.public or memo.known_to:
        return f"{kind} · {who_knows(campaign, memo.public, memo.known_to)}"
    return kind


def _line_of_the_chat(campaign: Campaign, entry: e.Entry, said: e.Said, struck: str) -> DiaryLine:
    is_whisper, text = said.kind is e.Saying.WHISPER, said_in_chat(said)
    chip = _("{name} whispers", name=said.speaker) if is_whisper else said.speaker or _("not understood")
    named = links.find(campaign, text, entry.giocata, entry.time)
    return DiaryLine(
        Shape.PROSE if said.is_action else Shape.ENTRY, text, entry, chip, is_whisper, None, struck, named
    )


def line_of(campaign: Campaign, entry: e.Entry) -> DiaryLine:
    event, struck = entry.event, _("undone") if entry.undone else _("corrected") if entry.corrected else ""
    if isinstance(event, e.Noted):
        if (memo := campaign.find(Memo, event.memo)) is None:
            return DiaryLine(Shape.PROSE, event.text, entry, _("Note"), True, struck=struck or _("deleted"))
        named = links.in_record(campaign, memo)
        return DiaryLine(
            Shape.PROSE, memo.text, entry, memo_chip(campaign, memo), not memo.public, Offer.EDIT, "", named
        )
    if isinstance(event, e.Posted):
        speaker = event.voice.name if event.voice else _("Esito")
        chip = _("Whisper to {name}", name=event.to.name) if event.to else speaker
        return DiaryLine(Shape.PROSE, event.text, entry, chip, bool(event.to), Offer.COPY_AGAIN, struck)
    if isinstance(event, e.Said):
        return _line_of_the_chat(campaign, entry, event, struck)
    private = untold.is_secret(campaign, entry)
    offer = None
    if untold.can_disclose(campaign, entry):
        offer = Offer.DISCLOSE
    elif is_correctable(entry) and (not isinstance(event, e.Roll) or entry.giocata == campaign.live_id):
        offer = Offer.CORRECT
    text = sentence(entry)
    return DiaryLine(Shape.ENTRY, text, entry, _("Secret") if private else "", private, offer, struck)


def _headings(
    campaign: Campaign, entry: e.Entry, before: tuple[str | None, int | None] | None
) -> Iterator[DiaryLine]:
    if before is None or before[0] != entry.giocata:
        giocata = campaign.find(Giocata, entry.giocata)
        name = giocata.name if giocata else _("Outside any giocata")
        day = f"{entry.time.astimezone():%d/%m/%Y}"
        yield DiaryLine(Shape.GIOCATA, name if day in name else f"{name} · {day}", entry)
    if entry.turno and before != (entry.giocata, entry.turno):
        yield DiaryLine(Shape.TURNO, _("Turno {n}", n=entry.turno), entry)


def _fold(edits: list[e.Entry], campaign: Campaign, unfolded: Collection[int]) -> list[DiaryLine]:
    if not edits or any(each.id in unfolded for each in edits):
        return [line_of(campaign, each) for each in edits]
    text = ngettext(
        "{n} edit to prep, catalogues or sheets", "{n} edits to prep, catalogues or sheets", len(edits)
    )
    return [DiaryLine(Shape.FOLD, text, edits[0], offer=Offer.UNFOLD)]


def story(
    campaign: Campaign,
    entries: Iterable[e.Entry],
    *,
    whole: bool = False,
    unfolded: Collection[int] = (),
    under_way: tuple[str | None, int | None] | None = None,
) -> list[DiaryLine]:
    """The order is kept. With `whole` nothing is left out. What is `under_way` gets no first heading."""
    lines: list[DiaryLine] = []
    place, edits = under_way, list[e.Entry]()
    for entry in entries:
        traits = traits_of(entry.event)
        is_heading = isinstance(entry.event, e.Happened) and entry.event.what is e.What.TURNO_BEGAN
        if not whole and not entry.overruled and (is_heading or traits.showing is Showing.BOOKKEEPING):
            edits += [entry] if traits.home not in (Home.TABLE, Home.ANYWHERE) else []
            continue
        lines += _fold(edits, campaign, unfolded)
        edits = []
        if not traits.home.is_apart_from_play:
            lines += _headings(campaign, entry, place)
            place = entry.giocata, entry.turno
        lines.append(line_of(campaign, entry))
    return lines + _fold(edits, campaign, unfolded)


def as_text(lines: Iterable[DiaryLine]) -> str:
    """This text is for the Fato's own use, so secrets are marked and not left out."""
    written = []
    for line in lines:
        if line.shape in (Shape.GIOCATA, Shape.TURNO):
            written.append(f"\n{line.text}")
        elif line.shape is not Shape.FOLD and not line.struck:
            written.append(f"{line.clock}  {f'({line.chip}) ' if line.chip else ''}{line.text}")
    return "\n".join(written).strip() + "\n"
