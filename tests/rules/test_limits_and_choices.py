import pytest

from fato_desk.rules import blows, gauges
from fato_desk.rules.character import Character, Role
from fato_desk.rules.effects import Duration, Effect
from fato_desk.rules.house import DEFAULTS
from fato_desk.rules.items import Item, Profile
from fato_desk.rules.melee import Move
from fato_desk.rules.sheet import Sheet
from fato_desk.rules.treatment import Procedure, Treatment


@pytest.mark.parametrize(("energia", "cost", "risks"), [(3, 2, False), (3, 3, True), (0, 0, False)])
def test_using_up_the_last_energia_risks_losing_control(energia, cost, risks):
    assert gauges.risks_control(energia, cost) is risks


def test_a_png_asks_one_number_of_an_attack_and_another_of_a_parry():
    sheet = Sheet(Character("orco", "Orco", Role.PNG, need_to_hit=3, need_to_parry=1), (), DEFAULTS)
    assert (sheet.need(Move.ATTACK), sheet.need(Move.PARRY)) == (3, 1)


def test_the_weapon_in_hand_comes_before_one_that_is_stowed():
    sword = Item("s", "Spada", profiles=(Profile("1d8"),), equipped=False)
    dagger = Item("p", "Pugnale", profiles=(Profile("1d4"),))
    assert blows.wielded(Character("a", "A", items=(sword, dagger)), None).name == "Pugnale"


def test_a_secret_effect_does_not_renew_the_one_that_the_players_know():
    known = Effect("a", "Veleno", duration=Duration.TURNI)
    secret = Effect("b", "Veleno", duration=Duration.TURNI, secret=True)
    assert secret.added_to((known,)) == (known, secret)


def test_two_fractures_are_two_treatments():
    arm, leg = (Treatment(Procedure.SPLINT, effect, 2) for effect in ("arm", "leg"))
    assert (arm.is_same_as(arm.advanced()), arm.is_same_as(leg)) == (True, False)
