"""What a campaign remembers between evenings: covers, meetings, clues, threads, wounds and PE."""

from datetime import date, timedelta

import pytest

from fato_desk.campaign.model.quest_records import Cast, Exit, Prepared, Quest, Scene, Takers, When
from fato_desk.campaign.model.records import Giocata, PeEntry
from fato_desk.campaign.model.story_records import Absence, Cover, Memo, Place, Trama
from fato_desk.campaign.quests import clues, playing, prep
from fato_desk.campaign.rolls import correcting, prepared_tests, rolling
from fato_desk.campaign.roster import catalogue, characters, effects, experience, pe_reports, vitals
from fato_desk.campaign.secrets import disguises, knowledge
from fato_desk.campaign.story import briefing, memos, posts, trame, world
from fato_desk.campaign.table import absences, giocate, meetings, seating
from fato_desk.exchange import quests
from fato_desk.forecast.itinerary import Itinerary
from fato_desk.forecast.quest import estimate
from fato_desk.forecast.route import Route
from fato_desk.rules.character import Character, Role
from fato_desk.rules.gauges import Health
from fato_desk.rules.refusal import Rule
from fato_desk.wording import chat, item_lines, story
from fato_desk.wording.audience import Audience
from tests.game import Game


@pytest.fixture
def sale(game):
    """The first evening is under way at the inn, with Dorrek, Ilvara and the grey merchant."""
    game.do(world.add, Trama("sale", "Il sale", date.today()))
    game.do(world.add, Place("cervo", "Locanda del Cervo"))
    game.do(characters.create, Character("corvin", "Corvin Ashe", Role.PNG))
    game.start("Cena", ["dorrek", "ilvara"])
    game.do(giocate.edit, game.campaign.live_id, trama="sale", place="cervo", fato="Nebbia")
    game.do(seating.join, ["corvin"], cover="il mercante grigio")
    return game


def so_far(game):
    return trame.StorySoFar(game.campaign, game.campaign.get(Trama, "sale"))


def next_evening(game, people):
    game.do(giocate.close)
    game.start("Guado", people)


def summary(game):
    return chat.summary(game.campaign, []).text


@pytest.mark.parametrize("from_the_start", [False, True])
def test_a_cover_lasts_until_it_is_lifted(sale, from_the_start):
    next_evening(sale, ["dorrek", *["corvin"] * from_the_start])
    if not from_the_start:
        assert Audience.at_table(sale.campaign).would_learn("Si parla di Corvin.") == ["Corvin Ashe"]
        sale.do(seating.join, ["corvin"])
    assert "il mercante grigio" in summary(sale) and "Corvin" not in summary(sale)
    sale.do(disguises.give_cover, ["corvin"], "")
    next_evening(sale, ["dorrek", "corvin"])
    assert "Corvin Ashe" in summary(sale)


def test_a_cover_given_on_the_sheet_reaches_a_paused_giocata_and_the_copies(sale):
    sale.do(giocate.pause)
    sale.do(disguises.set_cover, "corvin", "l'uomo in nero")
    sale.do(disguises.set_cover, "brigante", "Ombra")
    sale.do(giocate.resume, sale.campaign.all(Giocata)[0].id)
    sale.do(seating.add_copies, "brigante", 2)
    assert [part.partition(":")[0] for part in summary(sale).split(" | ")[3:6]] == [
        "l'uomo in nero",
        "Ombra 1",
        "Ombra 2",
    ]


def test_one_who_knows_the_truth_can_be_whispered_it_while_the_public_lines_keep_the_cover(sale):
    sale.do(posts.whisper_fact, "corvin", ["ilvara"], "Il mercante grigio è Corvin Ashe")
    audience = Audience.at_table(sale.campaign)
    warned = [
        bool(audience.would_learn("Corvin", readers)) for readers in (["ilvara"], ["ilvara", "dorrek"], [])
    ]
    assert (warned, "Corvin" in summary(sale)) == ([False, True, True], False)


def test_a_meeting_has_only_those_who_were_in_sight_together_and_says_how_it_ended(sale):
    sale.hurt("corvin", 2)
    sale.do(absences.go, ["corvin"], Absence.FLED)
    sale.do(seating.join, ["teodrin"])
    sale.do(giocate.close)
    ((giocata, meeting),) = meetings.with_png(sale.campaign, "corvin")
    assert (giocata.name, meeting.pgs, meeting.place) == ("Cena", ("dorrek", "ilvara"), "cervo")
    assert (meeting.cover, meeting.absence, meeting.health) == (
        "il mercante grigio",
        Absence.FLED,
        Health.FERITO,
    )


def test_nobody_has_met_a_png_that_was_hidden_all_along(sale):
    sale.do(disguises.toggle_hidden, ["corvin"])
    sale.post("Piove.")
    sale.do(giocate.close)
    assert meetings.with_png(sale.campaign, "corvin") == []


def test_a_giocata_takes_its_trama_place_and_fato_from_its_scene_or_else_the_last(sale):
    next_evening(sale, ["dorrek", "corvin"])
    assert ((live := sale.campaign.live).trama, live.place, live.fato) == ("sale", "cervo", "Nebbia")
    sale.do(world.add, Trama("faro", "Il faro", date.today()))
    sale.do(world.add, Place("molo", "Molo"))
    sale.do(prep.add, Quest("q", "Quest", trama="faro"))
    sale.do(prep.add, Scene("s", "Scena", "q", place="molo"))
    sale.do(playing.play, "s")
    assert ((live := sale.campaign.live).trama, live.place) == ("faro", "molo")
    sale.do(world.edit, "faro", "ended", True)
    next_evening(sale, ["dorrek"])
    assert ((live := sale.campaign.live).trama, live.place, live.fato) == (None, None, "Nebbia")


def test_deleting_a_trama_or_a_place_deletes_no_giocata_or_note_and_can_be_undone(sale):
    sale.do(memos.add, "Rispondere", is_thread=True)
    before = sale.snapshot()
    for id in ("sale", "cervo"):
        sale.do(world.delete, id)
    assert (
        len(sale.campaign.all(Giocata)),
        trame.of_memo(sale.campaign, memos.open_threads(sale.campaign)[0]),
    ) == (1, None)
    sale.file.undo()
    sale.file.undo()
    assert (sale.snapshot(), len(so_far(sale).threads)) == (before, 1)


def test_the_recap_holds_only_what_all_know_and_no_true_name(sale):
    sale.do(memos.add, "Corvin taglia il sale", known_to=["dorrek", "ilvara"])
    sale.do(memos.add, "Berta ha due registri", known_to=["ilvara"])
    sale.do(memos.add, "Solo per me")
    for pg in ("dorrek", "ilvara"):
        sale.do(knowledge.flip, "corvin", pg, "")
    next_evening(sale, ["dorrek", "ilvara", "teodrin"])
    recap = story.recap(so_far(sale), ["dorrek", "ilvara"])
    assert recap.endswith(
        "Cervo. You have met il mercante grigio. You know this: il mercante grigio taglia il sale."
    )
    assert story.recap(so_far(sale), ["dorrek", "ilvara", "teodrin"]) == ""


@pytest.fixture
def cellar(sale):
    """The best searcher may find the hatch, without which the quest ends before the crypt."""
    sale.do(prep.add, Quest("q", "Quest", trama="sale", party=("dorrek", "ilvara")))
    sale.do(prep.add, Scene("cantina", "Cantina", "q", (Cast("corvin", 0),)))
    sale.do(prep.add, Scene("cripta", "Cripta", "q"))
    sale.do(prep.add, Prepared("cerca", "Cercare", "cantina", cd=-1, takers=Takers.BEST))
    sale.do(clues.write_in_outcome, "cerca", When.SUCCESS, "C'è una botola")
    (clue,) = sale.campaign.all(Memo)
    exits = Exit("giù", to="cripta", clue=clue.id, weight=3), Exit("via", label="Via")
    sale.do(prep.edit, sale.campaign.get(Scene, "cantina"), exits=exits)
    return sale


def search(game, die):
    game.do(playing.play, "cantina")
    return game.do(
        rolling.roll, ["dorrek"], prepared_tests.setup_of(game.campaign.get(Prepared, "cerca")), [die]
    )


def knowers(game):
    return [each.known_to for each in game.campaign.all(Memo)]


def open_ways(game):
    return [each.exit.id for each in playing.open_exits(game.campaign, game.campaign.get(Scene, "cantina"))]


def test_a_tests_clue_is_learnt_told_and_opens_its_exit(cellar):
    search(cellar, 2)
    assert (knowers(cellar), open_ways(cellar)) == ([("dorrek",)], ["giù", "via"])
    assert cellar.untold()[-1] == "Dorrek finds out: C'è una botola."
    cellar.flip("botola")
    assert (knowers(cellar), open_ways(cellar)) == ([()], ["via"])


def test_correcting_the_die_takes_the_clue_back(cellar):
    roll = search(cellar, 2).entries[0]
    now = correcting.as_entered(roll.event)._replace(dice="9")
    cellar.do(correcting.correct, cellar.file.journal.gauge_history, roll, now)
    assert knowers(cellar) == [()] and not any("botola" in line for line in cellar.untold())


def test_an_exit_without_its_clue_needs_an_overruling(cellar):
    search(cellar, 9)
    down = playing.exits.leading_from(cellar.campaign, cellar.campaign.get(Scene, "cantina"))[0]
    assert cellar.refused(playing.take_exit, down) is Rule.CLUE_UNKNOWN


def forecast(game):
    route = Route(game.campaign, game.campaign.get(Quest, "q"), current=False)
    answer, fragile = (
        estimate(Itinerary(route)),
        clues.fragile(game.campaign, route.quest, route.party.sheets),
    )
    figures = (*answer.found.values(), answer.reached["cripta"])
    return [float(each) for each in figures], [(each.check.name, each.ending.name) for each in fragile]


def test_the_forecast_finds_a_clue_as_often_as_its_die_and_points_out_that_the_ending_hangs_on_it(cellar):
    """Dorrek needs less than 8 − 1, and then three choices in four lead down."""
    assert forecast(cellar) == (pytest.approx([0.6, 0.45], abs=0.012), [("Cercare", "Cripta")])
    cellar.do(prep.edit, cellar.campaign.get(Prepared, "cerca"), takers=Takers.EVERYONE)
    assert forecast(cellar) == (pytest.approx([0.68, 0.51], abs=0.012), [])  # Ilvara needs less than 3
    cellar.do(clues.write_in_scene, "cantina", None, "c'è una botola")
    assert forecast(cellar) == (pytest.approx([1, 0.75], abs=0.012), [])


def test_a_clue_goes_with_its_quest_unless_someone_knows_it(cellar):
    cellar.do(prep.duplicate, cellar.campaign.get(Quest, "q"), "copy")
    search(cellar, 2)
    assert sorted(knowers(cellar)) == [(), ("dorrek",)]
    for quest in cellar.campaign.all(Quest):
        cellar.do(prep.delete, quest)
    assert [(each.text, each.known_to) for each in so_far(cellar).memos] == [("C'è una botola", ("dorrek",))]


def test_a_quest_file_carries_its_clues_places_and_covers(cellar, tmp_path):
    cellar.do(prep.edit, cellar.campaign.get(Scene, "cantina"), place="cervo")
    other = Game.with_party(tmp_path / "other.fato")
    other.do(
        quests.bring_in, quests.read(quests.export(cellar.campaign, cellar.campaign.get(Quest, "q")), "q")
    )
    campaign = other.campaign
    (clue,), (check,), (place,), (cover,) = map(campaign.all, (Memo, Prepared, Place, Cover))
    scene = campaign.get(Scene, check.scene)
    assert (check.outcome(When.SUCCESS).clue, scene.exits[0].clue, scene.place) == (
        clue.id,
        clue.id,
        place.id,
    )
    assert (clue.text, place.name, cover.name) == (
        "C'è una botola",
        "Locanda del Cervo",
        "il mercante grigio",
    )
    other.file.close()


@pytest.mark.parametrize(
    ("fields", "is_due"),
    [({"days": 1}, False), ({"days": 0}, True), ({"ticks": 3}, False), ({"ticks": 4}, True)],
)
def test_a_thread_is_due_on_its_day_or_when_its_clock_is_full(game, fields, is_due):
    due = date.today() + timedelta(fields["days"]) if "days" in fields else None
    game.do(memos.add, "Rispondere", is_thread=True, due=due, clock=4, ticks=fields.get("ticks", 0))
    assert memos.is_due(game.campaign.all(Memo)[0], date.today()) is is_due


@pytest.mark.parametrize(("days_since", "left"), [(2, ["Febbre"]), (3, [])])
def test_an_effect_of_three_days_is_gone_on_the_third_day_after(game, days_since, left):
    game.days_ago = days_since
    game.do(effects.give_effect, ["dorrek"], item_lines.parse_effect("Febbre (For -1, 3 giorni)", []))
    game.days_ago = 0
    game.start()
    assert game.effects("dorrek") == left


@pytest.mark.parametrize(("per_day", "level"), [(0, 18), (2, 14), (9, 18)])
def test_a_rest_gives_everything_or_so_much_for_each_day_and_only_once(game, per_day, level):
    game.do(catalogue.set_house_rule, "rest_per_day", per_day)
    game.days_ago = 3
    game.hurt("dorrek", 10)
    game.days_ago = 0
    game.start()
    assert [each.id for each in briefing.arrive_wounded(game.campaign)] == ["dorrek"]
    for _twice in range(2):
        game.do(vitals.rest, ["dorrek"])
    assert (game.level("dorrek"), briefing.arrive_wounded(game.campaign)) == (level, [])


def test_pe_wait_to_be_reported_and_their_dated_note_can_be_written_again(cellar):
    cellar.do(playing.play, "cantina")
    cellar.do(giocate.edit, cellar.campaign.live_id, dated=date(2026, 12, 2))
    cellar.do(giocate.close, {"dorrek": giocate.Reward(3, "")}, idle=["ilvara"])
    cellar.do(experience.set_balance, "teodrin", 9)
    (report,) = pe_reports.waiting(cellar.campaign)
    cellar.do(pe_reports.mark_reported, report)
    assert pe_reports.waiting(cellar.campaign) == []
    (again,) = pe_reports.of_entries(cellar.campaign, cellar.campaign.all(PeEntry))
    note = "Giocata “Cena”, 02/12/2026, with Dorrek, Fato Nebbia | Dorrek +3 PE: Quest"
    assert chat.note_for_gestione(cellar.campaign, again) == note
    quest = cellar.campaign.get(Quest, "q")
    assert [bool(experience.reward_of(cellar.campaign, each, quest)) for each in ("dorrek", "ilvara")] == [
        True,
        False,
    ]


def test_a_name_that_a_covered_png_used_to_have_is_still_a_secret_and_an_old_cover_is_not(sale):
    sale.do(characters.edit, "corvin", "name", "Silas Morn")
    sale.do(disguises.set_cover, "corvin", "Barone Nero")
    sale.do(disguises.set_cover, "corvin", "l'oste")
    assert (
        Audience.at_table(sale.campaign).masked("È di Corvin, non del Barone Nero")
        == "È di l'oste, non del Barone Nero"
    )
