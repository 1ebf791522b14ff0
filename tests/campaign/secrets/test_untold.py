"""An unticked line is a secret, a secret passes to what it causes, and none shows without a warning."""

import pytest
from msgspec.structs import replace

from fato_desk.campaign.model.quest_records import Prepared, PreparedOutcome, Quest, Scene, Takers, When
from fato_desk.campaign.model.records import Untold
from fato_desk.campaign.model.setups import CheckSetup, MeleeSetup, ShotSetup
from fato_desk.campaign.quests import prep
from fato_desk.campaign.rolls import correcting, prepared_tests, rolling
from fato_desk.campaign.roster import belongings, characters, effects, gauge_corrections, vitals
from fato_desk.campaign.secrets import untold
from fato_desk.campaign.story import posts
from fato_desk.campaign.table import giocate, seating, turns
from fato_desk.exchange import reports
from fato_desk.exchange.document import as_plain
from fato_desk.rules.characteristics import Characteristic, Scores
from fato_desk.rules.effects import Duration, Effect
from fato_desk.rules.items import Item
from fato_desk.rules.melee import Move
from fato_desk.rules.refusal import Cause
from fato_desk.wording import chat, esito
from fato_desk.wording.audience import warning_of

LEAP = CheckSetup(Characteristic.DESTREZZA)
SPORE = Effect("", "Spore", modifiers=Scores(destrezza=-2, mira=-2), duration=Duration.TURNI, turni=2)
ABOUT_VITALITA = "It shows the Vitalità of Ilvara, which changed without the players being told."


def sheet_for_players(game):
    return as_plain(reports.character_sheet(game.campaign, "ilvara").blocks)


def summary(game):
    text, giveaways = chat.summary(game.campaign, ())
    return text.split(" | ")[2], warning_of(giveaways)


def warning(game):
    return warning_of(esito.compose("", game.lines()).giveaways)


def correct(game, entry, dice):
    now = correcting.as_entered(entry.event)._replace(dice=dice)
    return game.do(correcting.correct, game.file.journal.gauge_history, entry, now).entries[0]


@pytest.mark.parametrize("is_posted", [True, False])
def test_unticked_lines_stay_out_of_the_resoconto(fight, is_posted):
    id = fight.campaign.live.id
    fight.do(belongings.give, ["ilvara"], [Item("", "Anello")])
    fight.hurt("ilvara", 5)
    fight.do(rolling.roll, ["ilvara"], LEAP, [2])
    for words in ("Anello", "5 damage", "die 2"):
        fight.flip(words)
    if is_posted:
        fight.post("Piove.")
    fight.do(giocate.close)
    assert [each for each in ("Anello", "11/16", "die 2") if each in fight.resoconto(id)] == []
    assert ("Anello" in sheet_for_players(fight), fight.report(id).giveaways) == (False, [])


def test_ticking_a_line_again_leaves_no_trace(fight):
    fight.do(belongings.give, ["ilvara"], [Item("", "Anello")])
    fight.do(effects.give_effect, ["ilvara"], SPORE)
    fight.hurt("ilvara", 5)
    before, last_step = fight.snapshot(), fight.file.to_undo
    for words in ("gets Anello", "effect Spore", "5 damage"):
        fight.flip(words)
        assert fight.snapshot() != before
        fight.flip(words)
        assert (fight.snapshot(), fight.file.to_undo) == (before, last_step)


@pytest.mark.parametrize("posts_between", [False, True])
def test_an_unticked_roll_is_still_unticked_once_corrected(fight, posts_between):
    entry = fight.do(rolling.roll, ["ilvara"], LEAP, [2]).entries[0]
    fight.flip("die 2")
    if posts_between:
        fight.post("Piove.")
    correct(fight, correct(fight, entry, "3"), "4")
    assert [(line.ticked, "die 4" in line.text) for line in fight.lines()[:-1]] == [(False, True)]
    assert "die" not in fight.resoconto(fight.campaign.live.id)


def test_the_correction_of_secret_damage_is_secret(fight):
    fight.do(effects.give_effect, ["ilvara"], replace(SPORE, vitalita_per_turn="-2", secret=True))
    (bleeding,) = [each for each in fight.do(turns.end_turno).entries if each.event.secret]
    fight.post("Piove.")
    fight.do(gauge_corrections.correct, fight.file.journal.gauge_history, bleeding, "ilvara", "1")
    assert (fight.level("ilvara"), fight.untold()) == (15, [])


@pytest.fixture
def trapped(fight):
    """Ilvara has failed a secret prepared Test, which gave her an effect and an item."""
    outcomes = {When.FAILURE: PreparedOutcome(effect=SPORE, items=(Item("", "Fungo", heals="2"),))}
    trap = Prepared("p", "P", "s", takers=Takers.NAMED, named=("ilvara",), outcomes=outcomes, secret=True)
    for part in (Quest("q", "Q"), Scene("s", "S", "q"), trap):
        fight.do(prep.add, part)
    fight.do(rolling.roll, ["ilvara"], prepared_tests.setup_of(trap), [10])
    return fight


def test_what_a_secret_test_gives_is_secret_until_its_end(trapped):
    assert summary(trapped) == ("Ilvara PV 16/16 PM 21/21", "")
    assert [each for each in ("Spore", "Fungo") if each in sheet_for_players(trapped)] == []
    trapped.do(rolling.roll, ["ilvara"], LEAP, [2])
    for _turno in range(2):
        trapped.do(turns.end_turno)
    trapped.do(belongings.use, "ilvara", trapped.campaign.sheet("ilvara").character.items[0].id)
    assert trapped.effects("ilvara") == []
    assert trapped.untold() == [
        "Ilvara passes the Destrezza Test: "
        "full success (Destrezza 7, CD 0, succeeds on 1–6, die 2, scarto 5)."
    ]
    assert (warning(trapped), reports.character_sheet(trapped.campaign, "ilvara").giveaways) == ("", [])


@pytest.mark.parametrize(
    ("setup", "dice", "line"),
    [
        (LEAP, [6], "Ilvara does not pass the Destrezza Test (CD 0, die 6)."),
        (ShotSetup(), [9], "Ilvara shoots and misses the blow (die 9)."),
    ],
)
def test_a_roll_that_a_secret_decides_has_no_figures_and_a_warning(trapped, setup, dice, line):
    trapped.do(rolling.roll, ["ilvara"], setup, dice)
    assert trapped.untold() == [line]
    assert warning(trapped) == "A roll shows that a secret effect is at work on Ilvara."


def test_a_secret_item_can_be_renamed_and_revealed(trapped):
    (item,) = trapped.campaign.sheet("ilvara").character.items
    trapped.do(belongings.edit, "ilvara", replace(item, name="Porcino"))
    assert "Porcino" not in sheet_for_players(trapped)
    trapped.do(untold.disclose_item, "ilvara", "Porcino")
    assert (trapped.untold(), "Porcino" in sheet_for_players(trapped)) == (["Ilvara gets Porcino."], True)
    assert trapped.refused(untold.disclose_item, "ilvara", "Porcino") is Cause.NOT_SECRET


def test_unticking_an_effect_covers_the_lines_that_already_follow_from_it(fight):
    fight.do(effects.give_effect, ["ilvara"], replace(SPORE, turni=1, vitalita_per_turn="-1"))
    fight.do(rolling.roll, ["ilvara"], LEAP, [2])
    fight.do(turns.end_turno)
    fight.flip("effect Spore")
    assert fight.untold() == [
        "Ilvara passes the Destrezza Test: "
        "full success (Destrezza 7, CD 0, succeeds on 1–6, die 2, scarto 5).",
        "Ilvara takes 1 point of damage and is now at 15 PV of 16.",
    ]


def test_a_loss_that_was_not_told_shows_only_with_a_warning(fight):
    fight.do(belongings.give, ["ilvara"], [Item("", "Anello")])
    fight.do(effects.give_effect, ["ilvara"], SPORE)
    fight.post()
    character = fight.campaign.sheet("ilvara").character
    fight.do(belongings.take, "ilvara", character.items[0].id)
    fight.do(effects.remove_effect, "ilvara", character.state.effects[0])
    fight.flip("Anello")
    fight.flip("Spore")
    assert warning_of(reports.character_sheet(fight.campaign, "ilvara").giveaways) == (
        "It shows that an effect on Ilvara has ended, which the players were not told. "
        "It shows that an item of Ilvara is gone, which the players were not told."
    )


@pytest.fixture
def stabbed(fight):
    """Ilvara has taken 1 damage from a secret attack."""
    fight.do(seating.join, ["brigante"])
    fight.attack = fight.do(
        rolling.roll, ["ilvara"], MeleeSetup(Move.PARRY, "brigante", 2, secret=True)
    ).entries[0]
    return fight


def test_the_fato_is_warned_until_a_post_has_shown_the_new_vitalita(stabbed):
    assert summary(stabbed) == ("Ilvara PV 15/16 PM 21/21", ABOUT_VITALITA)
    stabbed.post("Piove.")
    assert (warning(stabbed), summary(stabbed)[1]) == ("", ABOUT_VITALITA)
    stabbed.flip("Summary")
    assert warning(stabbed) == ABOUT_VITALITA
    stabbed.post()
    assert (summary(stabbed)[1], stabbed.campaign.all(Untold)) == ("", [])


def test_a_line_moved_into_the_text_keeps_its_warning(stabbed):
    stabbed.do(esito.move_into_text, stabbed.lines()[-1], "Riepilogo")
    assert warning(stabbed) == ABOUT_VITALITA


def test_a_later_wound_gives_it_away_even_after_a_rest(stabbed):
    stabbed.hurt("ilvara", 2)
    assert warning_of(stabbed.report(stabbed.campaign.live.id, dice=False).giveaways) == ABOUT_VITALITA
    stabbed.do(vitals.rest_party)
    assert (warning(stabbed), summary(stabbed)[1]) == (ABOUT_VITALITA, "")
    assert stabbed.report(stabbed.campaign.live.id, dice=False).giveaways == []
    stabbed.do(posts.post, "Piove.", "Piove.")
    stabbed.hurt("ilvara", 2)
    assert (warning(stabbed), stabbed.campaign.all(Untold)) == ("", [])


def test_the_resoconto_does_not_warn_of_a_png_whose_wounds_it_leaves_out(fight):
    fight.do(seating.join, ["brigante"])
    fight.hurt("brigante", 1)
    fight.flip("Brigante")
    fight.hurt("brigante", 1)
    id = fight.campaign.live.id
    assert [bool(fight.report(id, dice=dice).giveaways) for dice in (True, False)] == [True, False]


def test_a_wound_from_before_the_secret_gives_nothing_away(fight):
    fight.hurt("ilvara", 2)
    fight.hurt("ilvara", 3)
    fight.flip("3 damage")
    assert (warning(fight), summary(fight)[1]) == ("", ABOUT_VITALITA)


@pytest.mark.parametrize("is_corrected", [False, True])
def test_revealing_the_attack_ends_the_warning(stabbed, is_corrected):
    entry = correct(stabbed, stabbed.attack, "1 1 1 2") if is_corrected else stabbed.attack
    stabbed.do(untold.disclose, [entry])
    assert (summary(stabbed)[1], len(stabbed.untold())) == ("", 1)


def test_a_covered_pngs_sheet_has_its_cover_for_a_title(fight):
    fight.do(characters.edit, "brigante", "name", "Ser Ugo")
    fight.do(seating.join, ["brigante"], cover="Il mercante")
    assert reports.character_sheet(fight.campaign, "brigante").title == "Il mercante"


def test_what_a_correction_took_back_before_it_was_told_is_never_told(fight):
    outcomes = {When.FAILURE: PreparedOutcome(effect=SPORE, items=(Item("", "Fungo"),))}
    test = Prepared("p", "P", "s", takers=Takers.NAMED, named=("ilvara",), outcomes=outcomes)
    for part in (Quest("q", "Q"), Scene("s", "S", "q"), test):
        fight.do(prep.add, part)
    correct(fight, fight.do(rolling.roll, ["ilvara"], prepared_tests.setup_of(test), [10]).entries[0], "1")
    assert fight.untold() == [
        "Ilvara passes the Forza Test: critical success (Forza 4, CD 0, succeeds on 1–3, die 1)."
    ]
