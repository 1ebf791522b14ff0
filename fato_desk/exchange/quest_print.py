"""A quest on paper, for the Fato's own eyes, with its odds."""

from collections.abc import Iterator

from msgspec.structs import replace

from fato_desk.campaign.model.conduct import Allegiance
from fato_desk.campaign.model.quest_records import Prepared, Quest, Scene, When
from fato_desk.campaign.model.state import Campaign
from fato_desk.campaign.quests import exits, prep
from fato_desk.campaign.quests.expected_party import ExpectedParty
from fato_desk.exchange.document import Block, Heading, Items, Paragraph, Table
from fato_desk.forecast import left_out, lineup
from fato_desk.forecast import quest as quest_forecast
from fato_desk.forecast.answers import QuestAnswer
from fato_desk.forecast.itinerary import Itinerary
from fato_desk.forecast.prepared_odds import PreparedOdds
from fato_desk.forecast.route import Route
from fato_desk.odds import exact
from fato_desk.rules import blows
from fato_desk.rules.gauges import Gauge
from fato_desk.rules.refusal import Refusal
from fato_desk.wording import assumptions, breakdowns, forecasts, item_lines, verdicts
from fato_desk.wording import prep as words
from fato_desk.wording.figures import decimal, estimated
from fato_desk.wording.language import _
from fato_desk.wording.refusals import explain
from fato_desk.wording.terms import field_name


def _cast(campaign: Campaign, scene: Scene) -> Iterator[Block]:
    rows = []
    for png, cast in prep.cast_of(campaign, scene):
        sheet = campaign.sheet_of(png)
        figures = (
            cast.copies or 1,
            sheet.maximum(Gauge.VITALITA),
            sheet.maximum(Gauge.MOBILITA),
            blows.main_damage(png) or "—",
        )
        remarks = breakdowns.commas(
            _("Hidden").lower() if cast.hidden else "",
            "" if cast.allegiance is Allegiance.FOE else _(words.ALLEGIANCES[cast.allegiance]),
        )
        name = f"{png.name} ({remarks})" if remarks else png.name
        rows.append([name, *map(str, figures), f"{png.need_to_hit} / {png.need_to_parry}"])
    if rows:
        yield Table(
            ["PNG", *map(field_name, ("copies", "vitalita", "mobilita", "damage")), _("To hit / to parry")],
            rows,
        )


def _check(campaign: Campaign, prepared: Prepared, party: ExpectedParty) -> Iterator[Block]:
    odds = PreparedOdds(campaign, prepared, party)
    yield Heading(prepared.name, 3)
    yield Paragraph(words.check_line(campaign, replace(prepared, outcomes={}), odds.least, odds.group))
    chances = [(sheet.name, exact.success(check)) for sheet, check in odds.takers]
    if len(chances) > 1:
        chances.append((_("the group"), odds.at(prepared.cd)))
    yield Paragraph(words.chances_line(chances), _("Chances"))
    for when in When:
        if outcome := prepared.outcomes.get(when):
            does = breakdowns.effect_does(outcome.effect) if outcome.effect else ""
            follows = "; ".join(filter(None, (words.consequences(outcome), does)))
            yield Paragraph(
                f"{outcome.text} [{follows}]".strip() if follows else outcome.text, words.when_name(when)
            )


def _fight(campaign: Campaign, scene: Scene, party: ExpectedParty) -> Iterator[Block]:
    if prep.cast_of(campaign, scene) or scene.fight_damage:
        yield Heading(_("PNGs and fight"), 3)
    yield from _cast(campaign, scene)
    if clauses := assumptions.fixed(scene.conduct, lineup.in_scene(campaign, scene, party, current=False)):
        yield Paragraph("; ".join(clauses), _("Assumed"))
    if scene.fight_damage:
        yield Paragraph(scene.fight_damage, _("Flat damage to each PG"))


def _scene(
    campaign: Campaign, scene: Scene, party: ExpectedParty, answer: QuestAnswer | None
) -> Iterator[Block]:
    if answer and scene.id in answer.reached:
        reached, danger = forecasts.scene_figures(answer, scene.id)
        if figures := breakdowns.commas(_("reached {chance}", chance=reached) if reached else "", danger):
            yield Paragraph(figures, _("Forecast"))
    for which, lead in (("text", _("For the players")), ("notes", _("For you alone"))):
        if text := prep.text_of(campaign, scene, which):
            yield Paragraph(text, lead)
    for prepared in prep.checks_of(campaign, scene):
        yield from _check(campaign, prepared, party)
    yield from _fight(campaign, scene, party)
    if scene.loot:
        yield Paragraph(item_lines.as_lines(scene.loot), _("Loot"))
    if recovery := words.recovery(scene):
        yield Paragraph(recovery)
    order, lines = campaign.get(Quest, scene.quest).scenes, []
    shares = answer.taken.get(scene.id, []) if answer else []
    for place, way in enumerate(found := exits.leading_from(campaign, scene)):
        number = _("scene {n}", n=order.index(way.to) + 1) if way.to in order else ""
        remarks = breakdowns.commas(number, estimated(shares[place]) if shares and len(found) > 1 else "")
        lines.append(words.way_line(campaign, way) + (f" ({remarks})" if remarks else ""))
    yield from (Heading(_("Exits"), 3), Items(lines))


def _forecast(route: Route, answer: QuestAnswer) -> Iterator[Block]:
    campaign = route.campaign
    yield Paragraph(f"{verdicts.getting_through(answer)}. {verdicts.dying(answer.dangers, route.conducts)}")
    yield Table(
        [_("How it ends"), _("Chance")],
        [[forecasts.finish_name(campaign, each), estimated(each.share)] for each in answer.finishes],
    )
    fates = [
        [each.name, estimated(each.down), estimated(each.dead), decimal(each.left)] for each in answer.fates
    ]
    yield Table(["PG", _("Goes down"), _("Dies"), _("Vitalità left, on average")], fates)
    yield Paragraph(estimated(answer.anyone_down), _("Someone goes down"))
    remarks = (
        forecasts.party_most_at_risk(answer, route.party.size),
        verdicts.left_out(left_out.of_quest(route)),
    )
    yield from map(Paragraph, filter(None, remarks))
    yield Paragraph(f"{forecasts.precision(answer.runs, of_quests=True)} {assumptions.quest_model()}")


def quest_document(campaign: Campaign, quest: Quest, *, current: bool) -> list[Block]:
    party = (route := Route(campaign, quest, current=current)).party
    try:
        answer = quest_forecast.estimate(Itinerary(route))
        forecast = list(_forecast(route, answer))
    except Refusal as refusal:
        answer, forecast = None, [Paragraph(explain(refusal))]
    blocks: list[Block] = [Heading(quest.name, 1)]
    for which, lead in zip(prep.QUEST_TEXTS, (_("Premise"), _("Secrets")), strict=True):
        if text := prep.text_of(campaign, quest, which):
            blocks.append(Paragraph(text, lead))
    if party.sheets:
        state = _("as they are now") if current else _("rested")
        blocks.append(Paragraph(f"{assumptions.who_comes(party)} ({state})", _("The party")))
    blocks.append(
        Paragraph(breakdowns.commas(f"{quest.reward} PE", item_lines.as_lines(quest.prize)), _("Reward"))
    )
    for number, scene in enumerate(prep.scenes_of(campaign, quest), 1):
        blocks += [Heading(f"{number}. {scene.name}"), *_scene(campaign, scene, party, answer)]
    return [*blocks, Heading(_("Forecast for the whole quest")), *forecast]
