"""A trama as a report for the staff. Unlike a resoconto, it holds the secrets."""

from collections.abc import Callable, Iterator

from fato_desk.campaign.model.events import Entry, Posted
from fato_desk.campaign.model.quest_records import Scene
from fato_desk.campaign.model.records import Giocata, PeEntry
from fato_desk.campaign.model.story_records import Cover, Memo, Place
from fato_desk.campaign.story import trame
from fato_desk.campaign.story.trame import StorySoFar
from fato_desk.exchange.document import Block, Heading, Items, Paragraph, Table
from fato_desk.rules.character import Character
from fato_desk.wording import story as words
from fato_desk.wording.breakdowns import commas
from fato_desk.wording.figures import signed
from fato_desk.wording.language import _, ngettext


def _giocata(
    story: StorySoFar, giocata: Giocata, last_post: Callable[[str], Entry | None]
) -> Iterator[Block]:
    campaign = story.campaign
    place = campaign.find(Place, giocata.place)
    yield Heading(f"{giocata.day:%d/%m/%Y} · {giocata.name}", 3)
    facts = (
        place.name if place else "",
        words.names(campaign, campaign.pgs_of(giocata)),
        giocata.fato and f"Fato {giocata.fato}",
        words.status_of(giocata),
    )
    yield Paragraph(" · ".join(filter(None, facts)))
    if scenes := campaign.existing(Scene, giocata.played):
        yield Paragraph(" → ".join(each.name for each in scenes), _("Scenes"))
    if (entry := last_post(giocata.id)) and isinstance(entry.event, Posted) and entry.event.story:
        yield Paragraph(entry.event.story, _("Last Esito"))
    if notes := story.notes_by_giocata.get(giocata.id):
        yield Items([each.text for each in notes])
    if entries := [each for each in campaign.all(PeEntry) if each.giocata == giocata.id]:
        given = sorted(f"{words.names(campaign, [each.character])} {signed(each.amount)}" for each in entries)
        yield Paragraph(
            commas(*given), _("PE to report") if any(each.to_report for each in entries) else "PE"
        )


def _thread(thread: Memo) -> str:
    timing = commas(
        f"{thread.due:%d/%m/%Y}" if thread.due else "",
        f"{thread.ticks}/{thread.clock}" if thread.clock else "",
    )
    return f"{thread.text} ({timing})" if timing else thread.text


def _png(story: StorySoFar, png: Character) -> list[str]:
    campaign, times = story.campaign, story.meetings.get(png.id, [])
    cover, last = campaign.find(Cover, png.id), "—"
    for giocata, meeting in times[-1:]:
        place = campaign.find(Place, meeting.place)
        last = commas(f"{giocata.day:%d/%m/%Y}", place.name if place else "", words.parting(png, meeting))
    name = f"{png.name}, {_('as «{name}»', name=cover.name)}" if cover else png.name
    return [name, words.names(campaign, story.have_met(png.id)) or "—", last]


def _section(heading: str, *blocks: Block, if_any: object) -> list[Block]:
    return [Heading(heading), *blocks] if if_any else []


def for_the_staff(story: StorySoFar, last_post: Callable[[str], Entry | None]) -> list[Block]:
    campaign, trama, threads = story.campaign, story.trama, story.threads
    state = words.state_of(trama, trame.last_days(campaign)[trama.id], 0)
    quests = [
        f"{each.name}: {words.progress_of(story, each)}, "
        + ngettext("{n} scene", "{n} scenes", len(each.scenes))
        for each in story.quests
    ]
    facts = [
        [
            words.fact_text(campaign, each),
            _("Everyone") if getattr(each, "public", False) else words.names(campaign, each.known_to) or "—",
        ]
        for each in story.facts
    ]
    loose, text = story.notes_by_giocata.get(None, []), campaign.note(trama.id)
    return [
        Heading(trama.name, 1),
        Paragraph(_("A report for the staff. It holds secrets, and is not for the players."), is_secret=True),
        Paragraph(state, _("Status")),
        *[Paragraph(text, _("Secrets"), is_secret=True)] * bool(text),
        *_section(
            _("So far"),
            *(block for each in story.giocate for block in _giocata(story, each, last_post)),
            if_any=story.giocate,
        ),
        *_section(_("Quests"), Items(quests), if_any=quests),
        *_section(_("Open threads"), Items([_thread(each) for each in threads]), if_any=threads),
        *_section(_("Who knows what"), Table([_("What"), _("Who knows it")], facts), if_any=facts),
        *_section(
            "PNG",
            Table(
                [_("Name"), _("Whom it has met"), _("Last seen")], [_png(story, each) for each in story.pngs]
            ),
            if_any=story.pngs,
        ),
        *_section(_("Notes"), Items([each.text for each in loose]), if_any=loose),
    ]
