import pytest

from fato_desk.campaign.roster import catalogue, characters, effects, experience
from fato_desk.campaign.table import giocate
from fato_desk.campaign.table.giocate import Reward
from fato_desk.rules.abilities import Ability, Origine
from fato_desk.rules.character import Character
from fato_desk.rules.characteristics import Scores
from fato_desk.rules.effects import Effect, EffectKind
from fato_desk.rules.gauges import Gauge
from fato_desk.rules.melee import KNOWN_ACTIONS, Action
from fato_desk.rules.refusal import Cause, Rule

SCHERMA = Ability("scherma", "Scherma", cost_pe=12, maestria=1, vitalita=2, mobilita=3)


@pytest.fixture
def school(game):
    game.do(catalogue.save_entry, SCHERMA)
    game.do(experience.give_ability, "dorrek", "scherma")
    return game


def test_a_training_needs_six_turni_and_a_teacher_with_the_ability(school):
    assert (
        school.refused(experience.record_training, "ilvara", "Dorrek", "Scherma", 5)
        is Rule.TRAINING_TOO_SHORT
    )
    assert (
        school.refused(experience.record_training, "ilvara", "teodrin", "Scherma", 6)
        is Rule.TEACHER_LACKS_ABILITY
    )
    assert school.refused(experience.record_training, "dorrek", "Dorrek", "Scherma", 6) is Cause.OWN_TEACHER


def test_a_training_pays_intuizione_with_innate_modifiers_only(school):
    for kind, amount in ((EffectKind.PSIONIC_TRAIT, 1), (EffectKind.POTION, 3)):
        school.do(effects.give_effect, ["ilvara"], Effect("", kind.value, kind, Scores(intuizione=amount)))
    school.do(experience.record_training, "ilvara", "Un eremita", "Erboristeria", 6)
    assert school.campaign.balance("ilvara") == 6
    assert [each.name for each in school.campaign.by_name(Ability)] == ["Erboristeria", "Scherma"]


def test_buying_takes_the_pe_and_a_training_in_that_very_ability(school):
    school.do(experience.record_training, "ilvara", "Un eremita", "Erboristeria", 6)
    assert school.refused(experience.buy_ability, "ilvara", "scherma") is Rule.NOT_ENOUGH_PE
    school.do(experience.set_balance, "ilvara", 12)
    assert school.refused(experience.buy_ability, "ilvara", "scherma") is Rule.NOT_TRAINED
    school.do(experience.record_training, "ilvara", "dorrek", "scherma", 6)
    school.do(experience.buy_ability, "ilvara", "scherma")
    sheet = school.campaign.sheet("ilvara")
    assert (sheet.maestria, sheet.maximum(Gauge.VITALITA), sheet.maximum(Gauge.MOBILITA)) == (5, 18, 24)
    ledger = [(each.source, each.amount) for each in school.campaign.ledger("ilvara")]
    assert ledger == [("training", 5), ("correction", 7), ("training", 5), ("purchase", -12)]


def test_closing_a_giocata_pays_its_rewards_in_the_same_step(fight):
    fight.do(giocate.close, {"ilvara": Reward(4, "Ben giocato"), "dorrek": Reward(0, "")})
    assert [fight.campaign.balance(each) for each in ("ilvara", "dorrek")] == [4, 0]
    fight.file.undo()
    assert (fight.campaign.balance("ilvara"), fight.campaign.live.name) == (0, "Guado")


def test_an_origine_is_applied_at_creation_and_then_kept_as_it_was(school):
    school.do(catalogue.save_entry, Origine("monti", "Monti", Scores(resistenza=1), ("scherma",)))
    school.do(characters.create, Character("orsola", "Orsola", origine="monti"))
    school.do(catalogue.save_entry, Origine("monti", "Monti", Scores(resistenza=4)))
    assert school.said() == ["Origini: “Monti” changed. It concerns Orsola"]
    assert (school.level("orsola"), school.campaign.sheet("orsola").maestria) == (18, 5)


def test_deleting_an_ability_says_whom_it_touches_and_takes_it_from_them(school):
    school.do(catalogue.delete_entry, SCHERMA)
    assert school.said() == ["Abilities: “Scherma” deleted. It concerns Dorrek"]
    assert school.campaign.get(Character, "dorrek").abilities == ()


def test_the_known_actions_can_be_restored(game):
    game.do(catalogue.delete_entry, KNOWN_ACTIONS[1])
    game.do(catalogue.save_entry, Action("botta", "Botta", cost_pm=9))
    game.do(catalogue.restore_known_actions)
    costs = {each.name: each.cost_pm for each in game.campaign.all(Action)}
    assert costs == {"Posta di Grazia di Jeddah": 0, "Carica!": 0, "Guardingo": 1, "Botta": 1, "Affondo": 1}
