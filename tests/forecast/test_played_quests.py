"""Quests with poison, potions, a shooter and a costly ability, also played through the real operations."""

import random
from statistics import mean, pstdev

import pytest
from msgspec.structs import replace

from fato_desk.campaign.model.conduct import Aim, Allegiance, Conduct
from fato_desk.campaign.model.draft import Draft
from fato_desk.campaign.model.quest_records import Cast, Ending, PreparedOutcome, Quest, Scene, When
from fato_desk.campaign.model.setups import MeleeSetup, ShotSetup
from fato_desk.campaign.quests import exits, playing, prep
from fato_desk.campaign.rolls import prepared_tests, rolling
from fato_desk.campaign.roster import belongings
from fato_desk.campaign.table import giocate, sides
from fato_desk.forecast import quest
from fato_desk.forecast.itinerary import Itinerary
from fato_desk.forecast.route import Route
from fato_desk.rules.abilities import Ability
from fato_desk.rules.characteristics import Characteristic, Scores
from fato_desk.rules.effects import Duration, Effect
from fato_desk.rules.gauges import Gauge, Health
from fato_desk.rules.items import Item
from fato_desk.rules.melee import KNOWN_ACTIONS, Move
from fato_desk.rules.ranged import Hindrance
from tests.forecast.test_fights import BOW, let_effects_run, pg, png
from tests.forecast.test_quests import check, if_failed, if_passed, scene, written

PLAYS = 250


def a_quest(luck):
    potion = Item("potion", "Pozione", heals="1d6+1", used_up=True)
    leap = Ability(
        "leap",
        "Balzo",
        active=True,
        characteristic=Characteristic.FORZA,
        bonus=4,
        cost_pm=luck.randint(8, 12),
        uses=luck.randint(0, 1),
    )
    poison = Effect("", "Veleno", duration=Duration.TURNI, turni=luck.randint(3, 5), vitalita_per_turn="-1d4")
    people = [
        pg("a", 15, "1d6+1", abilities=("leap",), items=(replace(potion, quantity=2),)),
        pg("b", luck.randint(11, 14), "", scores=Scores(6, 5, 5, 9, 5, 5), items=(BOW,)),
        png("x", luck.randint(6, 9), "1d6+1"),
    ]
    stung = {
        When.FAILURE: PreparedOutcome(effect=poison),
        When.GROUP_FAILURE: PreparedOutcome(foes_first=True),
    }
    return written(
        [*people, leap, *KNOWN_ACTIONS],
        scene("wall", if_passed("third", "den"), if_failed("third", "swamp")),
        scene("swamp", healing="1d4"),
        scene("den", cast=(Cast("x", 2),), conduct=Conduct(Aim.FIRST, Aim.RANDOM)),
        *(check(each, "wall", -1, "1d4", ability="leap") for each in ("first", "second", "third")),
        check("sting", "swamp", luck.randint(-1, 1), outcomes=stung),
    )


class Table:
    """It plays one quest as a Fato would, and shares nothing with the forecast's tables."""

    def __init__(self, start, luck):
        self.draft, self.luck = Draft(start, lambda sides: luck.randint(1, sides)), luck
        self.fell, self.has_aimed = False, False

    def standing(self, side=Allegiance.PARTY):
        seated = sides.seated(self.draft, side)
        found = [each.id for each in seated if self.draft.can_play(each.id)]
        self.fell |= side is Allegiance.PARTY and len(found) < len(seated)
        return found

    def drinks(self, who):
        sheet = self.draft.sheet(who)
        is_low = 3 * sheet.level(Gauge.VITALITA) <= sheet.maximum(Gauge.VITALITA)
        if potion := next((each for each in sheet.character.items if each.heals and is_low), None):
            belongings.use(self.draft, who, potion.id)
        return potion is not None

    def all_drink(self):
        return sum(map(self.drinks, self.standing())) > 0

    def take_tests(self, at):
        for prepared in prep.checks_of(self.draft, at):
            self.draft.edit_live(turno=self.draft.live.turno + 1)
            for who in (takers := prepared_tests.still_to_roll(self.draft, prepared)):
                setup = prepared_tests.setup_of(prepared)
                rolling.roll(
                    self.draft,
                    [who],
                    replace(setup, ability=None) if rolling.objections(self.draft, [who], setup) else setup,
                )
            if not takers:
                playing.close_check(self.draft, prepared.id)

    def act(self, who):
        draft, foe = self.draft, self.standing(Allegiance.FOE)[0]
        if draft.sheet(who).is_png:
            rolling.roll(draft, [self.luck.choice(self.standing())], MeleeSetup(Move.PARRY, who, 2))
        elif who == "a" and not self.drinks(who):
            attack = MeleeSetup(Move.ATTACK, foe, 2, ("botta",))
            rolling.roll(
                draft,
                [who],
                replace(attack, actions=()) if rolling.objections(draft, [who], attack) else attack,
            )
        elif who == "b":
            if self.has_aimed:
                rolling.roll(draft, [who], ShotSetup(foe, (Hindrance.INTO_MELEE,)))
            self.has_aimed = not self.has_aimed

    def fight(self):
        giocate.start_scontro(self.draft)
        while True:
            for who in self.draft.live.seats:
                if not (self.standing() and self.standing(Allegiance.FOE)):
                    return
                if self.draft.can_play(who):
                    self.act(who)

    def play(self):
        draft = self.draft
        playing.play(draft, "wall")
        while not playing.is_quest_over(draft):
            self.take_tests(at := draft.get(Scene, draft.live.scene))
            if exits.has_fight(draft, at) and self.standing():
                self.fight()
            (way,) = playing.open_exits(draft, at)
            if at.healing:
                playing.recover(draft, at.id)
            if at.id == "swamp":
                self.all_drink()
                let_effects_run(draft, "ab", self.all_drink)
            while self.all_drink():
                pass
            playing.take_exit(draft, way)
        sheets = [draft.sheet(each) for each in "ab"]
        left = sum(max(0, each.level(Gauge.VITALITA)) for each in sheets)
        is_through = draft.live.ending is Ending.THROUGH
        return (
            is_through,
            self.fell,
            any(each.health is Health.MORTO for each in sheets),
            left,
            "swamp" in draft.live.way,
        )


@pytest.mark.parametrize("seed", range(3))
def test_a_quest_agrees_with_the_same_played_through_the_real_operations(seed):
    start = a_quest(luck := random.Random(seed))
    played = [Table(start, luck).play() for _ in range(PLAYS)]
    answer = quest.estimate(Itinerary(Route(start, start.get(Quest, "q"), current=False)))
    expected = (
        answer.through,
        answer.anyone_down,
        answer.anyone_dead,
        sum(each.left for each in answer.fates),
        answer.reached["swamp"],
    )
    for seen, figure in zip(zip(*played, strict=True), expected, strict=True):
        assert mean(seen) == pytest.approx(figure, abs=3.5 * pstdev(seen) / PLAYS**0.5 + 0.005)
