"""A quest on paper, for the Fato's own eyes, with its odds."""

from collections.abc import Iterator, Sequence

from fato_desk.campaign import playing, prep
from fato_desk.campaign.quest_records import Quest, Scene
from fato_desk.campaign.state import Campaign
from fato_desk.exchange.document import Block, Heading, Paragraph, Table
from fato_desk.forecast import legs as forecast
from fato_desk.odds import exact, route
from fato_desk.rules import blows
from fato_desk.rules.gauges import Gauge
from fato_desk.rules.refusal import Refusal
from fato_desk.rules.sheet import Sheet
from fato_desk.wording import prep as words
from fato_desk.wording.figures import decimal, listed, percent
from fato_desk.wording.language import _
from fato_desk.wording.refusals import explain
from fato_desk.wording.terms import field_name


def _cast(campaign: Campaign, scene: Scene) -> Iterator[Block]:
    rows = []
    for png, cast in prep.cast_of(campaign, scene):
        (sheet,) = playing.sheets_of(campaign, [png.id], current=False)
        figures = (
            cast.copies or 1,
            sheet.maximum(Gauge.VITALITA),
            sheet.maximum(Gauge.MOBILITA),
            blows.main_damage(png) or "—",
        )
        name = f"{png.name} ({_('Hidden').lower()})" if cast.hidden else png.name
        rows.append([name, *map(str, figures), f"{png.need_to_hit} / {png.need_to_parry}"])
    if rows:
        yield Table(
            ["PNG", *map(field_name, ("copies", "vitalita", "mobilita", "damage")), _("To hit / to parry")],
            rows,
        )


def _scene(campaign: Campaign, scene: Scene, party: Sequence[Sheet]) -> Iterator[Block]:
    if notes := prep.text_of(campaign, scene, "notes"):
        yield Paragraph("", _("Private notes"))
        yield Paragraph(notes)
    if text := prep.text_of(campaign, scene, "text"):
        yield Paragraph(text, _("For the players"))
    yield from _cast(campaign, scene)
    for prepared in prep.checks_of(campaign, scene):
        yield Heading(prepared.name, 3)
        yield Paragraph(words.check_line(campaign, prepared))
        takers = playing.takers(campaign, prepared, party)
        chances = words.chances_line([(sheet.name, exact.success(check)) for sheet, check in takers])
        for lead, said in (
            (_("Chances"), chances),
            (_("On success"), prepared.on_success),
            (_("On failure"), prepared.on_failure),
        ):
            if said:
                yield Paragraph(said, lead)


def _forecast(campaign: Campaign, scenes: Sequence[Scene], party: Sequence[Sheet]) -> Iterator[Block]:
    yield Heading(_("Forecast for the whole quest"))
    try:
        routes = zip(party, forecast.legs(campaign, scenes, party), strict=True)
        journeys = [route.journey(sheet.level(Gauge.VITALITA), legs) for sheet, legs in routes]
    except Refusal as refusal:
        yield Paragraph(explain(refusal))
        return
    yield Table(
        ["PG", _("Passes everything"), _("Goes down"), _("Vitalità left, on average")],
        [
            [sheet.name, percent(each.passes_all), percent(each.down), decimal(each.mean_left)]
            for sheet, each in zip(party, journeys, strict=True)
        ],
    )
    yield Paragraph(percent(route.anyone_down(journeys)), _("Someone goes down"))
    yield Paragraph(words.route_assumptions(forecast.fights(campaign, scenes)))


def quest_document(campaign: Campaign, quest: Quest, *, current: bool) -> list[Block]:
    party = playing.sheets_of(campaign, playing.party_of(campaign, quest), current=current)
    scenes = prep.scenes_of(campaign, quest)
    blocks: list[Block] = [Heading(quest.name, 1)]
    if party:
        state = _("as they are now") if current else _("rested")
        blocks.append(Paragraph(f"{listed(sheet.name for sheet in party)} ({state})", _("The party")))
    blocks.append(Paragraph(f"{quest.reward} PE", _("Planned reward")))
    for number, scene in enumerate(scenes, 1):
        blocks += [Heading(f"{number}. {scene.name}"), *_scene(campaign, scene, party)]
    return [*blocks, *(_forecast(campaign, scenes, party) if party else ())]
