"""A secret stays one in the sums of later rolls, and through a correction."""

import pytest

from fato_desk.campaign.model.setups import DODGING, CheckSetup, MeleeSetup
from fato_desk.campaign.rolls import correcting, rolling
from fato_desk.campaign.roster import belongings, effects
from fato_desk.campaign.secrets import disguises
from fato_desk.campaign.table import seating
from fato_desk.rules.characteristics import Characteristic, Scores
from fato_desk.rules.effects import Effect
from fato_desk.rules.items import Item
from fato_desk.rules.melee import Move
from fato_desk.wording import esito
from fato_desk.wording.audience import warning_of

LEAP = CheckSetup(Characteristic.DESTREZZA)
ATTACK = MeleeSetup(Move.ATTACK, None, 2)
PLAIN_LEAP = (
    "Ilvara passes the Destrezza Test: full success (Destrezza 7, CD 0, succeeds on 1–6, die 2, scarto 5)."
)
AT_WORK = "A roll shows that a secret effect is at work on Ilvara."


def warning(game):
    return warning_of(esito.compose("", game.lines()).giveaways)


def lift_all(game):
    for effect in game.campaign.sheet("ilvara").character.state.effects:
        game.do(effects.remove_effect, "ilvara", effect)


def test_the_effect_of_an_unticked_item_is_left_out_of_a_roll(fight):
    ring = Item("", "Anello", effect=Effect("", "Anello", modifiers=Scores(destrezza=1)))
    fight.do(belongings.give, ["ilvara"], [ring])
    fight.flip("Anello")
    fight.do(rolling.roll, ["ilvara"], LEAP, [2])
    assert fight.untold() == [PLAIN_LEAP]


def test_a_secret_bonus_is_left_out_of_a_roll_even_once_it_has_ended(fight):
    fight.do(effects.give_effect, ["ilvara"], Effect("", "Favore", bonus=1, secret=True))
    assert fight.do(rolling.roll, ["ilvara"], LEAP, [2]).events[0].check.bonus == 1
    lift_all(fight)
    assert fight.untold() == [PLAIN_LEAP]


def test_a_secret_die_in_the_pool_is_warned_of_even_once_it_has_ended(fight):
    fight.do(effects.give_effect, ["ilvara"], Effect("", "Furia", dice=1, secret=True))
    fight.do(rolling.roll, ["ilvara"], ATTACK, [1] * 5)
    lift_all(fight)
    assert warning(fight) == AT_WORK


@pytest.mark.parametrize("is_unticked", [False, True])
def test_what_an_untold_affondo_leaves_is_left_out_of_the_dodge(fight, is_unticked):
    lunge = MeleeSetup(Move.ATTACK, None, 2, ("affondo",), secret=not is_unticked)
    fight.do(rolling.roll, ["ilvara"], lunge, [1] * 5)
    if is_unticked:
        fight.flip("Affondo")
    assert fight.do(rolling.roll, ["ilvara"], DODGING, [2]).events[0].check.score == 6
    (line,) = fight.untold()
    assert "Destrezza 7, CD 0, succeeds on 1–6" in line


def test_a_success_lost_to_a_secret_guardingo_is_warned_of(fight):
    fight.do(rolling.roll, ["ilvara"], MeleeSetup(Move.PARRY, None, 2, ("guardingo",), secret=True), [9] * 3)
    fight.do(rolling.roll, ["ilvara"], ATTACK, [9] * 4)
    assert warning(fight) == AT_WORK


def test_a_secret_roll_on_a_typed_score_is_not_told(fight):
    fight.do(rolling.roll_on_score, 6, CheckSetup(Characteristic.FORZA, secret=True), [2])
    assert fight.untold() == []


def test_an_unticked_tally_is_not_told_when_one_of_its_dice_is_corrected(fight):
    entry = fight.do(rolling.roll, ["ilvara", "dorrek"], LEAP, [2, 2]).entries[0]
    fight.flip("Group")
    now = correcting.as_entered(entry.event)._replace(dice="9")
    fight.do(correcting.correct, fight.file.journal.gauge_history, entry, now)
    assert sorted(line.split()[0] for line in fight.untold()) == ["Dorrek", "Ilvara"]


def test_hiding_several_reveals_none_that_was_hidden_already(fight):
    fight.do(seating.add_copies, "brigante", 2)
    both = fight.campaign.at_table()[3:]
    fight.do(disguises.toggle_hidden, both[:1])
    fight.do(disguises.toggle_hidden, both)
    assert [fight.campaign.disguise(each).hidden for each in both] == [True, True]
