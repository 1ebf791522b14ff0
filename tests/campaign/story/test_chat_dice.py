"""What the dice in the chat are proposed for, and what entering them does."""

import pytest

from fato_desk.campaign.model.conduct import Allegiance
from fato_desk.campaign.model.records import DiceFate
from fato_desk.campaign.model.setups import CheckSetup, MeleeSetup
from fato_desk.campaign.model.story_records import Absence
from fato_desk.campaign.rolls import rolling, usual_damage
from fato_desk.campaign.roster import catalogue, characters
from fato_desk.campaign.secrets import disguises
from fato_desk.campaign.story import chat_dice, chat_posts, chat_rolls
from fato_desk.campaign.table import absences, giocate, seating, sides, turns
from fato_desk.rules.character import Character, Role
from fato_desk.rules.characteristics import Characteristic
from fato_desk.rules.melee import Move
from fato_desk.rules.refusal import Rule
from fato_desk.wording import chat_posts as words
from fato_desk.wording import status
from tests.chat_lines import at, dice, die

LOOK = CheckSetup(Characteristic.MIRA, -2)
PARRY = MeleeSetup(Move.PARRY, "brigante", 2)


@pytest.fixture
def duel(game):
    game.start(people=["brigante", "dorrek"])
    game.do(giocate.start_scontro)
    return game


def proposed(game, character="dorrek"):
    return chat_dice.proposals(game.campaign, character, chat_posts.still_open(game.campaign))


def uses(game, character="dorrek"):
    return [
        (each.faces, each.use.setup.move or each.use.setup if each.fits else None)
        for each in proposed(game, character)
    ]


def test_a_parry_and_then_an_attack_are_taken_in_the_order_thrown(duel):
    duel.do(rolling.request, ["dorrek"], PARRY)
    duel.paste(f"{at()} Dorrek [Riva] Para.", dice("Dorrek", 9, 8, 7, 3), dice("Dorrek", 1, 2, 4, 3))
    assert uses(duel) == [((9, 8, 7, 3), Move.PARRY), ((1, 2, 4, 3), Move.ATTACK)]
    before = duel.snapshot()
    duel.do(chat_rolls.enter_all, proposed(duel))
    assert (duel.level("dorrek"), duel.level("brigante"), duel.campaign.requests_here()) == (18, 14, [])
    assert (uses(duel), "dorrek" in duel.campaign.live.acted) == ([], True)
    duel.file.undo()
    assert duel.snapshot() == before


def test_one_die_for_a_requested_parry_is_a_dodge_and_answers_it(duel):
    duel.do(rolling.request, ["dorrek"], PARRY)
    assert "Brigante" in status.roll_name(duel.campaign, PARRY)
    duel.paste(die(0, "Dorrek", 2), dice("Dorrek", 9, 9, 4, 3))
    assert uses(duel) == [((2,), Move.DODGE), ((9, 9, 4, 3), Move.ATTACK)]
    duel.do(chat_rolls.enter, proposed(duel)[0])
    assert (duel.campaign.requests_here(), uses(duel)) == ([], [((9, 9, 4, 3), Move.ATTACK)])


def test_a_pool_may_come_one_die_at_a_time(duel):
    duel.do(rolling.request, ["dorrek"], PARRY)
    duel.paste(*(die(0, "Dorrek", face) for face in (8, 8, 2, 9)))
    assert uses(duel) == [((8, 8, 2, 9), Move.PARRY)]


def test_a_defence_with_a_die_too_many_is_pointed_out_and_not_taken_for_the_attack(duel):
    duel.do(rolling.request, ["dorrek"], PARRY)
    duel.paste(dice("Dorrek", 9, 8, 7, 3, 3), dice("Dorrek", 1, 2, 4, 3))
    assert uses(duel) == [((9, 8, 7, 3, 3), None), ((1, 2, 4, 3), Move.ATTACK)]
    assert words.proposal(duel.campaign, proposed(duel)[0]).endswith("takes 4 dice")


def test_an_attack_that_a_failed_parry_overtook_is_left_for_the_fato(duel):
    duel.hurt("dorrek", 17)
    duel.do(rolling.request, ["dorrek"], PARRY)
    duel.paste(dice("Dorrek", 1, 1, 1, 1), dice("Dorrek", 9, 9, 9, 9))
    duel.dice = [6]
    duel.do(chat_rolls.enter_all, proposed(duel))
    assert (duel.level("dorrek"), duel.level("brigante")) == (-5, 14)


def test_a_die_that_nobody_asked_for_has_no_use_whatever_was_rolled_before(fight):
    fight.do(rolling.roll, ["ilvara"], LOOK, [7])
    fight.paste(die(0, "Ilvara", 3))
    assert uses(fight, "ilvara") == [((3,), None)]


def test_a_waiting_test_takes_the_latest_d10(fight):
    fight.do(rolling.request, ["ilvara"], LOOK)
    fight.paste(die(-3, "Ilvara", 9), die(-2, "Ilvara", 4), die(-1, "Ilvara", 15, sides=20))
    assert uses(fight, "ilvara") == [((9,), None), ((4,), LOOK)]


def test_dice_typed_in_the_panel_are_not_proposed_again(fight):
    fight.paste(die(0, "Ilvara", 3))
    fight.do(lambda draft: (rolling.roll(draft, ["ilvara"], LOOK, [3]), chat_rolls.notice_typed(draft)))
    assert uses(fight, "ilvara") == []


def test_whoever_attacks_out_of_turn_takes_the_turn_and_nobody_loses_one(game):
    game.start(people=["dorrek", "ilvara", "brigante"])
    game.do(rolling.roll, ["ilvara"], MeleeSetup(Move.ATTACK, "brigante", 2), [1, 1, 1, 1])
    game.do(lambda draft: (rolling.roll(draft, ["ilvara"], PARRY, [9] * 4), turns.follow_attacks(draft)))
    assert (game.campaign.live.current, game.campaign.live.acted) == ("brigante", ())


def test_a_parry_left_from_the_last_turno_does_not_use_up_the_attackers_blow_in_this_one(game):
    game.start(people=["dorrek", "brigante"])
    game.do(giocate.start_scontro)
    game.do(rolling.request, ["dorrek"], PARRY)
    game.do(turns.end_turno)
    game.paste(dice("Dorrek", 9, 8, 7, 3), dice("Dorrek", 1, 2, 4, 3))
    game.do(chat_rolls.enter_all, proposed(game))
    assert (game.campaign.live.current, game.campaign.live.acted) == ("brigante", ("dorrek",))
    assert not turns.has_attacked(game.campaign, "brigante")


@pytest.fixture
def two_wolves(game):
    game.start(people=["dorrek"])
    for name in ("Lupo 1", "Lupo 2"):
        game.do(characters.create, Character(name, name, role=Role.PNG))
        game.do(seating.join, [name])
    game.do(giocate.start_scontro)
    return game


def opponents(game):
    return [game.campaign.who(each.use.setup.opponent).name for each in proposed(game)]


def test_the_attack_is_on_the_foe_that_the_post_names(two_wolves):
    first = two_wolves.campaign.at_table()[1]
    two_wolves.do(rolling.request, ["dorrek"], MeleeSetup(Move.PARRY, first, 2))
    post = f"{at()} Dorrek [Riva] Si getta su Lupo 2, dopo aver parato Lupo 1."
    two_wolves.paste(post, dice("Dorrek", 9, 8, 7, 3), dice("Dorrek", 1, 2, 4, 3))
    assert opponents(two_wolves) == ["Lupo 1", "Lupo 2"]


def test_the_dice_can_be_turned_on_any_foe(two_wolves):
    offered = chat_dice.options(two_wolves.campaign, "dorrek")
    attacked = [each.setup.opponent for each in offered if each.setup.move is Move.ATTACK]
    assert attacked == list(two_wolves.campaign.at_table()[1:])


def test_an_action_that_the_post_names_is_part_of_the_proposal(duel):
    duel.do(turns.give_turn, ["dorrek"])
    duel.paste(f"{at()} Dorrek [Riva] Tenta un Affondo.", dice("Dorrek", 9, 8, 7, 3, 2))
    assert [(each.fits, each.use.setup.actions) for each in proposed(duel)] == [(True, ("affondo",))]


@pytest.mark.parametrize(("text", "is_a_test"), [("Usa Percezione.", True), ("Ha una percezione.", False)])
def test_a_test_that_the_post_names_waits_for_its_cd(duel, text, is_a_test):
    duel.paste(f"{at()} Dorrek [Riva] {text}", die(0, "Dorrek", 3))
    (only,) = proposed(duel)
    assert (words.proposal(duel.campaign, only) == "Percezione Test: choose the CD…") == is_a_test
    assert (only.fits, only.is_sure) == (not is_a_test, False)


def test_a_defence_thrown_again_with_the_right_dice_takes_the_place_of_the_first(duel):
    duel.do(rolling.request, ["dorrek"], PARRY)
    duel.paste(dice("Dorrek", 9, 8, 7), dice("Dorrek", 9, 8, 7, 3), dice("Dorrek", 1, 2, 4, 3))
    assert uses(duel) == [((9, 8, 7), None), ((9, 8, 7, 3), Move.PARRY), ((1, 2, 4, 3), Move.ATTACK)]


@pytest.fixture
def ambush(game):
    """Dorrek fights Brigante 2. Nobody has said that Donna Berta is no foe."""
    for id, name in (("b1", "Brigante 1"), ("b2", "Brigante 2"), ("berta", "Donna Berta")):
        game.do(characters.create, Character(id, name, Role.PNG))
    game.start(people=["dorrek", "ilvara", "berta", "b1", "b2"])
    game.do(giocate.start_scontro)
    game.do(rolling.roll, ["dorrek"], MeleeSetup(Move.ATTACK, "b2", 2), [1, 1, 1, 1])
    game.do(turns.end_turno)
    return game


def aims(game, character="dorrek"):
    return [
        (each.use.setup.move, each.use.setup.opponent, each.is_sure) for each in proposed(game, character)
    ]


@pytest.mark.parametrize(
    ("post", "target", "is_sure"),
    [
        ("Colpisce ancora.", "b2", True),
        ("Attacca il Brigante 1.", "b1", True),
        ("Tira ancora sul primo brigante.", "b1", True),
        ("Si lancia sul primo brigante.", "b1", True),
        ("Lascia il Brigante 1 e colpisce il secondo brigante per salvare Berta.", "b2", True),
        ("Grida a Berta di stare giù e colpisce ancora col bastone.", "b2", False),
        ("Lascia perdere il Lupo, e pianta un dardo nella schiena del loro padrone.", "b2", False),
        ("Affonda contro la belva che minaccia Ilvara.", "b2", False),
        ("Scocca verso la fune, sopra la testa del Brigante 2.", "b2", False),
        ("Non attacca: abbassa la spada.", "b2", False),
    ],
)
def test_an_attack_is_sure_only_where_the_post_leaves_no_doubt_of_its_target(ambush, post, target, is_sure):
    ambush.paste(f"{at()} Dorrek [Riva] {post}", dice("Dorrek", 9, 8, 7, 3))
    assert aims(ambush) == [(Move.ATTACK, target, is_sure)]


def test_a_first_attack_among_several_foes_is_a_question_unless_the_post_says_whom(ambush):
    ambush.paste(f"{at()} Ilvara [Riva] Guarda Berta, e mena un colpo.", dice("Ilvara", 9, 8, 7, 3))
    assert words.proposal(ambush.campaign, proposed(ambush, "ilvara")[0]).startswith(
        "perhaps: attack against"
    )


def test_a_blow_at_a_foe_who_has_fled_is_not_turned_on_another_in_silence(ambush):
    ambush.do(absences.go, ["b1"], Absence.FLED)
    ambush.paste(f"{at()} Dorrek [Riva] Attacca il Brigante 1 che fugge.", dice("Dorrek", 9, 8, 7, 3))
    assert aims(ambush) == [(Move.ATTACK, "b2", False)]


def test_a_parry_against_a_foe_who_has_fled_is_a_question_too(ambush):
    ambush.do(absences.go, ["b1"], Absence.FLED)
    ambush.paste(f"{at()} Dorrek [Riva] Para il colpo del Brigante 1.", dice("Dorrek", 1, 1, 2, 3))
    assert aims(ambush) == [(Move.PARRY, "b2", False)]


def test_a_post_that_only_attacks_is_no_parry_though_a_png_has_the_turn(ambush):
    ambush.do(turns.give_turn, ["berta"])
    ambush.paste(f"{at()} Dorrek [Riva] Colpisce il Brigante 2.", dice("Dorrek", 9, 8, 7, 3))
    assert aims(ambush) == [(Move.ATTACK, "b2", True)]


def test_a_png_who_stays_out_of_it_is_never_proposed_as_a_target(ambush):
    ambush.do(sides.set_allegiances, {"berta": Allegiance.BYSTANDER})
    ambush.paste(
        f"{at()} Dorrek [Riva] Grida a Berta di stare giù, e colpisce ancora.", dice("Dorrek", 9, 8, 7, 3)
    )
    assert aims(ambush) == [(Move.ATTACK, "b2", True)]
    assert {each.setup.opponent for each in chat_dice.options(ambush.campaign, "dorrek")} == {"b1", "b2"}


@pytest.mark.parametrize(
    ("faces", "lost", "fate"), [((9, 8, 7, 3), 8, DiceFate.ENTERED), ((1, 1, 1, 1), 0, None)]
)
@pytest.mark.parametrize("is_damage_asked_for", [False, True])
def test_the_players_own_die_gives_the_damage_of_a_hit(duel, faces, lost, fate, is_damage_asked_for):
    duel.do(catalogue.set_house_rule, "ask_damage", is_damage_asked_for)
    duel.do(usual_damage.remember, "dorrek", "1d6+2")
    duel.paste(
        f"{at()} Dorrek [Riva] Colpisce.", dice("Dorrek", *faces), f"{at()} Dorrek lancia 1d6: Risultato 6"
    )
    duel.do(chat_rolls.enter_all, proposed(duel))
    assert (14 - duel.level("brigante"), chat_posts.at_table(duel.campaign)[-1].fate) == (lost, fate)


def test_a_die_typed_in_another_giocata_does_not_stand_for_a_pasted_one(game):
    game.start(people=["dorrek"])
    game.do(rolling.roll, ["dorrek"], LOOK, [3])
    game.start(people=["dorrek"])
    game.paste(die(-1, "Dorrek", 3))
    assert uses(game) == [((3,), None)]


def test_one_who_is_down_does_not_flee_unless_the_fato_overrules(duel):
    duel.hurt("brigante", 14)
    assert isinstance(duel.refused(absences.go, ["brigante"], Absence.FLED), Rule)


def test_a_requested_attack_is_a_question_when_the_post_turns_on_another(ambush):
    ambush.do(rolling.request, ["dorrek"], MeleeSetup(Move.ATTACK, "b2", 2))
    post = "Non osa più colpire il Brigante 2: vibra il bastone sul muso del Brigante 1."
    ambush.paste(f"{at()} Dorrek [Riva] {post}", dice("Dorrek", 9, 8, 7, 3))
    assert aims(ambush) == [(Move.ATTACK, "b2", False)]


def test_the_last_foe_is_no_sure_target_of_a_post_about_one_who_has_fled(ambush):
    ambush.do(absences.go, ["b1", "berta"], Absence.FLED)
    ambush.paste(f"{at()} Dorrek [Riva] Rincorre il Brigante 1.", dice("Dorrek", 9, 8, 7, 3))
    assert aims(ambush) == [(Move.ATTACK, "b2", False)]


def test_a_lone_die_in_a_fight_is_no_attack_that_lacks_dice(ambush):
    ambush.paste(f"{at()} Dorrek [Riva] Tende l'orecchio.", die(0, "Dorrek", 4))
    assert [each.use for each in proposed(ambush)] == [None]


@pytest.mark.parametrize(("named", "is_sure"), [("Mira", True), ("Forza", False)])
def test_a_die_of_another_characteristic_does_not_answer_a_request_unasked(game, named, is_sure):
    game.start(people=["dorrek"])
    game.do(rolling.request, ["dorrek"], LOOK)
    game.paste(f"{at()} Dorrek usa {named}: {named} 6, dado 2, totale 8")
    assert [each.is_sure for each in proposed(game)] == [is_sure]


def test_talk_goes_on_to_the_next_turno_past_dice_that_were_never_used(game):
    game.start(people=["dorrek"])
    game.paste(f"{at(-9)} Dorrek [Riva] Origlia.", die(-9, "Dorrek", 4))
    game.post("Silenzio.")
    game.paste(f"{at()} Dorrek [Riva] Bussa.")
    assert game.campaign.live.turno == 2


@pytest.mark.parametrize(
    ("post", "is_sure"),
    [
        ("Attacca.", True),
        ("Non attacca.", False),
        ("Non osa più colpire.", False),
        ("Non ci pensa, e colpisce.", True),
    ],
)
def test_a_post_that_denies_the_attack_leaves_it_in_doubt(duel, post, is_sure):
    duel.do(turns.give_turn, ["dorrek"])
    duel.paste(f"{at()} Dorrek [Riva] {post}", dice("Dorrek", 9, 8, 7, 3))
    assert aims(duel) == [(Move.ATTACK, "brigante", is_sure)]


def test_a_die_left_from_an_earlier_post_takes_no_roll_of_the_next(ambush):
    ambush.paste(
        f"{at(-9)} Dorrek [Riva] Vorrebbe colpire il Brigante 1, ma si arrampica.", die(-9, "Dorrek", 6)
    )
    post = f"{at()} Dorrek [Riva] Schiva il Brigante 2 e colpisce ancora."
    ambush.paste(post, die(0, "Dorrek", 5), dice("Dorrek", 9, 8, 7, 3))
    assert uses(ambush) == [((6,), None), ((5,), Move.DODGE), ((9, 8, 7, 3), Move.ATTACK)]
    assert proposed(ambush)[-1].use.setup.opponent == "b2"


def test_dice_of_two_posts_are_only_a_guess_at_a_request(duel):
    duel.do(rolling.request, ["dorrek"], PARRY)
    duel.paste(f"{at(-9)} Dorrek [Riva] Para.", dice("Dorrek", 9, 8, 7, 3, minutes=-9))
    duel.paste(f"{at()} Dorrek [Riva] Colpisce.", dice("Dorrek", 1, 2, 4, 3))
    assert aims(duel) == [(Move.PARRY, "brigante", False), (Move.ATTACK, "brigante", False)]


def test_a_defence_that_nobody_asked_for_is_sure_only_if_the_post_defends(duel):
    duel.paste(f"{at()} Dorrek [Riva] Un montante dal basso.", dice("Dorrek", 9, 8, 7, 3))
    assert aims(duel) == [(Move.PARRY, "brigante", False)]


def test_the_flight_of_one_whom_the_players_cannot_see_is_not_told(ambush):
    ambush.do(disguises.toggle_hidden, ["b1"])
    ambush.do(absences.go, ["b1", "berta"], Absence.FLED)
    assert ambush.untold()[-1] == "Donna Berta takes flight."
