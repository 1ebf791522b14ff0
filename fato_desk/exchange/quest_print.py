"""A quest on paper, for the Fato's own eyes, with its odds."""

from collections.abc import Iterator

from msgspec.structs import replace

from fato_desk.campaign.model.quest_records import Prepared, Quest, Scene, When
from fato_desk.campaign.model.state import Campaign
from fato_desk.campaign.model.story_records import Memo, Place
from fato_desk.campaign.quests import clues, exits, prep
from fato_desk.campaign.quests.expected_party import ExpectedParty
from fato_desk.campaign.secrets import disguises
from fato_desk.exchange.document import Block, Heading, Items, Paragraph, Picture, Table
from fato_desk.forecast import fight, left_out, lineup
from fato_desk.forecast import quest as quest_forecast
from fato_desk.forecast.answers import QuestAnswer
from fato_desk.forecast.itinerary import Itinerary
from fato_desk.forecast.prepared_odds import PreparedOdds
from fato_desk.forecast.route import Route
from fato_desk.odds import exact
from fato_desk.rules import blows
from fato_desk.rules.blows import Blow
from fato_desk.rules.characteristics import Characteristic
from fato_desk.rules.gauges import Gauge
from fato_desk.rules.items import Location
from fato_desk.rules.refusal import Refusal
from fato_desk.wording import assumptions, breakdowns, forecasts, item_lines, story, verdicts
from fato_desk.wording import prep as words
from fato_desk.wording.figures import decimal, estimated
from fato_desk.wording.language import _
from fato_desk.wording.prep import numbered
from fato_desk.wording.refusals import explain
from fato_desk.wording.terms import short, term


def _cast(campaign: Campaign, scene: Scene) -> Iterator[Block]:
    rows, witnesses = [], prep.witnesses(campaign, scene)
    for png, cast in prep.cast_of(campaign, scene):
        sheet, cover = campaign.sheet_of(png), disguises.lasting_cover(campaign, png)
        remarks = breakdowns.commas(
            _("as «{name}»", name=cover) if cover else "",
            words.cast_remarks(cast, is_a_witness=png in witnesses),
        )
        protections = {
            term(each): sum(part.amount for part in blows.protection(png, Blow("", location=each)))
            for each in Location
        }
        is_even = len(set(protections.values())) == 1
        rows.append(
            [
                words.headcount(png.name, cast.copies) + (f" ({remarks})" if remarks else ""),
                " ".join(
                    f"{short(each)}\u00a0{sheet.score(each, innate_only=True)}" for each in Characteristic
                ),
                f"{sheet.maximum(Gauge.VITALITA)} / {sheet.maximum(Gauge.MOBILITA)}",
                blows.main_damage(png) or "—",
                str(max(protections.values()))
                if is_even
                else ", ".join(f"{place}\u00a0{n}" for place, n in protections.items() if n),
                f"{png.need_to_hit} / {png.need_to_parry}",
            ]
        )
    if rows:
        header = [
            "PNG",
            _("Characteristics"),
            "PV / PM",
            _("Damage"),
            _("Protection"),
            _("To hit / to parry"),
        ]
        yield Table(header, rows, widths=(23, 21, 11, 11, 14, 20))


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
            clue = campaign.find(Memo, outcome.clue)
            follows = "; ".join(filter(None, (words.consequences(outcome), does, clue.text if clue else "")))
            yield Paragraph(outcome.text or "—", words.when_name(when), is_read_aloud=bool(outcome.text))
            yield from [_secret(follows, _("what follows"))] * bool(follows)


def _secret(text: str, what: str = "") -> Paragraph:
    return Paragraph(text, breakdowns.commas(_("For you alone"), what), is_secret=True)


def _verdict(campaign: Campaign, scene: Scene, *, current: bool) -> Iterator[Block]:
    try:
        sides = lineup.along_the_quest(campaign, scene, current=current)
        answer = fight.estimate(sides)
    except Refusal as refusal:
        yield _secret(explain(refusal), _("forecast"))
        return
    sentences = (
        f"{verdicts.verdict(answer.dangers)}.",
        verdicts.of_fight(answer, sides),
        verdicts.left_out(left_out.of_fight(sides)),
    )
    assumed = breakdowns.named(_("Assumed"), assumptions.of_fight(sides)[0])
    yield _secret(f"{' '.join(filter(None, sentences))}\n{assumed}", _("forecast"))


def _fight(campaign: Campaign, scene: Scene, *, current: bool) -> Iterator[Block]:
    if prep.cast_of(campaign, scene) or scene.fight_damage:
        yield Heading(_("PNGs and fight"), 3)
    yield from _cast(campaign, scene)
    if scene.fight_damage:
        yield Paragraph(scene.fight_damage, _("Flat damage to each PG"))
    elif exits.has_fight(campaign, scene):
        yield from _verdict(campaign, scene, current=current)


def _scene(route: Route, scene: Scene, answer: QuestAnswer | None) -> Iterator[Block]:
    campaign, party = route.campaign, route.party
    yield from (Paragraph(each.name, _("Place")) for each in campaign.existing(Place, [scene.place or ""]))
    if answer and scene.id in answer.reached:
        reached, danger = forecasts.scene_figures(answer, scene.id)
        if figures := breakdowns.commas(_("reached {chance}", chance=reached) if reached else "", danger):
            yield Paragraph(figures, _("Forecast"))
    if text := prep.text_of(campaign, scene, "text"):
        yield Paragraph(text, _("For the players"), is_read_aloud=True)
    if notes := prep.text_of(campaign, scene, "notes"):
        yield _secret(notes)
    yield from (_secret(each.text, _("a clue")) for each in campaign.existing(Memo, scene.clues))
    for prepared in prep.checks_of(campaign, scene):
        yield from _check(campaign, prepared, party)
    yield from _fight(campaign, scene, current=route.current)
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
    if route.clues:
        yield Table(
            [_("Clue"), _("Found")], [[each.text, estimated(answer.found[each.id])] for each in route.clues]
        )
    yield from (
        _secret(story.fragility(each))
        for each in clues.fragile(campaign, route.quest, route.party.sheets[: route.party.size])
    )
    yield Paragraph(estimated(answer.anyone_down), _("Someone goes down"))
    remarks = (
        forecasts.party_most_at_risk(answer, route.party.size),
        verdicts.left_out(left_out.of_quest(route)),
    )
    yield from map(Paragraph, filter(None, remarks))
    yield Paragraph(f"{forecasts.precision(answer.runs, of_quests=True)} {assumptions.quest_model()}")


def quest_document(
    campaign: Campaign, quest: Quest, scene_map: Picture | None = None, *, current: bool
) -> list[Block]:
    party = (route := Route(campaign, quest, current=current)).party
    try:
        answer = quest_forecast.estimate(Itinerary(route))
        forecast = list(_forecast(route, answer))
    except Refusal as refusal:
        answer, forecast = None, [Paragraph(explain(refusal))]
    blocks: list[Block] = [Heading(quest.name, 1)]
    blocks.append(
        Paragraph(_("Only the large, indented text is for the players. Never read out what is in a box."))
    )
    premise, secrets = (prep.text_of(campaign, quest, which) for which in prep.QUEST_TEXTS)
    blocks += [Paragraph(premise, _("Premise"), is_read_aloud=True)] * bool(premise) + [
        _secret(secrets)
    ] * bool(secrets)
    if party.sheets:
        state = _("as they are now") if current else _("rested")
        blocks.append(Paragraph(f"{assumptions.who_comes(party)} ({state})", _("The party")))
    blocks.append(
        Paragraph(breakdowns.commas(f"{quest.reward} PE", item_lines.as_lines(quest.prize)), _("Reward"))
    )
    blocks += [Heading(_("Map")), scene_map] if scene_map else []
    for number, scene in enumerate(prep.scenes_of(campaign, quest), 1):
        blocks += [Heading(numbered(scene, number)), *_scene(route, scene, answer)]
    return [*blocks, Heading(_("Forecast for the whole quest")), *forecast]
