"""What reaches the players, and what does not."""

from fato_desk.campaign.model.quest_records import Prepared, PreparedOutcome, Quest, Scene, When
from fato_desk.campaign.model.setups import CheckSetup, MeleeSetup
from fato_desk.campaign.quests import prep
from fato_desk.campaign.rolls import correcting, prepared_tests, rolling
from fato_desk.campaign.roster import belongings, effects, gauge_corrections
from fato_desk.campaign.secrets import disguises
from fato_desk.campaign.story import posts
from fato_desk.campaign.table import seating, turns
from fato_desk.rules.characteristics import Characteristic, Scores
from fato_desk.rules.effects import Effect
from fato_desk.rules.items import Item
from fato_desk.rules.melee import Move
from fato_desk.wording import chat
from fato_desk.wording.audience import Audience, warning_of

FORZA = Characteristic.FORZA
POISON = Effect("", "Veleno", vitalita_per_turn="-2", secret=True)


def heading(game):
    latest = game.file.latest.newest_first(game.campaign.live.id)
    return chat.summary(game.campaign, latest).text.partition(" | ")[0]


def test_what_a_png_did_while_hidden_is_not_told_once_it_is_revealed(fight):
    fight.do(seating.join, ["brigante"], hidden=True)
    roll = fight.do(rolling.roll, ["brigante"], CheckSetup(FORZA), [2]).events[0]
    fight.do(disguises.toggle_hidden, ["brigante"])
    assert Audience.at_table(fight.campaign).hears(roll) is None


def test_a_known_item_is_shown_without_its_secret_effect(fight):
    curse = Effect("", "Maledizione", modifiers=Scores(-2), secret=True)
    fight.do(belongings.give, ["ilvara"], [Item("", "Anello", effect=curse)])
    (ring,) = Audience.at_table(fight.campaign).sheet("ilvara").character.items
    assert (ring.name, ring.effect, fight.campaign.sheet("ilvara").score(FORZA)) == ("Anello", None, 2)


def test_a_parry_does_not_tell_the_successes_that_a_hidden_attacker_asks(fight):
    fight.do(seating.join, ["brigante"], hidden=True)
    fight.do(rolling.roll, ["ilvara"], MeleeSetup(Move.PARRY, "brigante", 3), [9] * 4)
    assert fight.untold() == ["Ilvara parries the blow (4 successes: 9, 9, 9, 9)."]


def test_an_opposed_attack_does_not_tell_the_pngs_dice(fight):
    fight.do(seating.join, ["brigante"])
    fight.dice = [1] * 4 + [9] * 4
    fight.do(rolling.roll, ["ilvara"], MeleeSetup(Move.ATTACK, "brigante"))
    assert fight.untold() == ["Ilvara misses Brigante (0 successes: 1, 1, 1, 1)."]


def test_an_opposed_test_that_a_secret_decides_shows_no_scarto_against_its_winner(fight):
    fight.do(effects.give_effect, ["dorrek"], Effect("", "Spore", modifiers=Scores(-2), secret=True))
    fight.do(rolling.roll, ["dorrek"], CheckSetup(FORZA, 2, opponent="teodrin", opposed_by=FORZA), [5, 2])
    line = fight.lines()[0]
    assert line.text.startswith("Dorrek passes the Forza Test: full success (CD +2, die 5).")
    assert "is at work on Dorrek" in warning_of(line.giveaways)


def test_an_unticked_story_stays_unticked_when_its_roll_is_corrected(fight):
    test = Prepared("p", "P", "s", outcomes={When.SUCCESS: PreparedOutcome("Una botola.")})
    for part in (Quest("q", "Q"), Scene("s", "S", "q"), test):
        fight.do(prep.add, part)
    entry = fight.do(rolling.roll, ["dorrek"], prepared_tests.setup_of(test), [2]).entries[0]
    fight.flip("botola")
    now = correcting.as_entered(entry.event)._replace(dice="3")
    fight.do(correcting.correct, fight.file.journal.gauge_history, entry, now)
    assert [line.ticked for line in fight.lines() if "botola" in line.text] == [False]


def test_secret_damage_corrected_before_the_post_is_in_no_text(fight):
    fight.do(effects.give_effect, ["ilvara"], POISON)
    (wound,) = [each for each in fight.do(turns.end_turno).entries if each.event.secret]
    fight.do(gauge_corrections.correct, fight.file.journal.gauge_history, wound, "ilvara", "3")
    assert (fight.level("ilvara"), fight.untold()) == (13, [])
    assert "Vitalità" not in fight.resoconto(fight.campaign.live.id)


def test_copying_a_line_that_shows_a_secret_wound_ends_the_warning(fight):
    fight.hurt("ilvara", 3)
    fight.flip("3 damage")
    text, giveaways = chat.summary(fight.campaign, ())
    assert "the Vitalità of Ilvara" in warning_of(giveaways)
    fight.do(posts.post_line, text, (), giveaways)
    assert chat.summary(fight.campaign, ()).giveaways == []


def test_the_summary_ends_the_turno_without_waiting_for_one_who_is_hidden(fight):
    fight.do(seating.join, ["brigante"], hidden=True)
    for _pg in range(3):
        fight.do(turns.next_turn)
    assert (fight.campaign.live.current, heading(fight)) == ("brigante", "End of turno 1")


def test_a_secret_roll_does_not_move_the_summary_on_to_the_new_turno(fight):
    fight.do(turns.end_turno)
    fight.do(rolling.roll, ["ilvara"], CheckSetup(FORZA, secret=True), [2])
    assert heading(fight) == "End of turno 1"
