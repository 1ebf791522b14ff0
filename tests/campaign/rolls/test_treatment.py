"""Medicare, from the request to its line in the Esito and its correction."""

from fractions import Fraction

import pytest
from msgspec.structs import replace

from fato_desk.campaign.model.setups import STAYING_UP
from fato_desk.campaign.rolls import correcting, rolling, rulebook, suggestions
from fato_desk.campaign.roster import catalogue, characters, effects
from fato_desk.campaign.table import turns
from fato_desk.odds import exact
from fato_desk.rules.effects import Effect, EffectKind
from fato_desk.rules.gauges import Health
from fato_desk.rules.refusal import Cause, Rule
from fato_desk.rules.treatment import Procedure
from fato_desk.wording import status

BLEEDING = Effect("", "Emorragia", EffectKind.WOUND, vitalita_per_turn="-1")
FRACTURE = Effect("", "Frattura", EffectKind.WOUND)


def wounded(game, effect, damage=19, **fields):
    """Dorrek gets that wound, and the treatment that the panel would offer is returned."""
    game.hurt("dorrek", damage)
    game.do(effects.give_effect, ["dorrek"], effect)
    game.post("Dorrek cade.")
    setup = suggestions.treatment_of(game.campaign, "dorrek")
    return replace(setup, treatment=replace(setup.treatment, **fields))


def splint(game, **fields):
    return replace(wounded(game, FRACTURE, 8, procedure=Procedure.SPLINT, actions=2, **fields), cd=-1)


def tend(game, medic, setup, die):
    return game.do(rolling.roll, [medic], setup, [die], overrule=True).entries[0]


def correct(game, entry, die):
    (entry,) = game.file.journal.between(entry.id, entry.id)
    now = correcting.as_entered(entry.event)._replace(dice=str(die))
    return game.do(correcting.correct, game.file.journal.gauge_history, entry, now).entries[0]


def patient(game):
    state = game.campaign.sheet("dorrek").character.state
    return game.level("dorrek"), state.names, [each.done for each in state.treatments]


def test_destrezza_7_stops_a_bleeding_four_times_in_ten(fight):
    planned = rulebook.plan(fight.campaign, "ilvara", wounded(fight, BLEEDING))
    assert (planned.setup.treatment.procedure, exact.success(planned.check)) == (
        Procedure.STOP_BLEEDING,
        Fraction(2, 5),
    )


def test_a_failure_costs_one_vitalita_whatever_the_armour_and_is_never_owed(fight):
    fight.do(characters.edit, "dorrek", "protection", 3)
    fight.do(catalogue.set_house_rule, "ask_damage", True)
    tend(fight, "ilvara", wounded(fight, BLEEDING, heals="5"), 5)
    assert (patient(fight), fight.campaign.owed_blows()) == ((-2, ["Emorragia"], []), [])
    assert fight.untold() == [
        "Ilvara does not pass the Destrezza Test for Bloccare Emorragia on Dorrek "
        "(Destrezza 7, CD −2, succeeds on 1–4, die 5, scarto 0). "
        "Dorrek takes 1 point of damage and lies senseless (-2 PV of 18)."
    ]


@pytest.mark.parametrize(("heals", "vitalita"), [("", -1), ("1d4+2", 2)])
def test_a_finished_treatment_ends_its_effect_and_is_one_step(fight, heals, vitalita):
    setup, before = wounded(fight, BLEEDING, heals=heals), fight.snapshot()
    tend(fight, "ilvara", setup, 4)
    assert patient(fight) == (vitalita, [], [])
    assert "die 4, scarto 1). The treatment is finished" in fight.untold()[0]
    assert fight.untold()[1] == "Emorragia is taken off Dorrek."
    assert fight.refused(rolling.roll, ["teodrin"], setup) is Cause.NOTHING_TO_TREAT
    fight.file.undo()
    assert fight.snapshot() == before


def test_each_medic_has_one_action_a_turno_and_several_share_a_treatment(fight):
    setup = splint(fight, heals="3")
    tend(fight, "ilvara", setup, 2)
    assert patient(fight) == (10, ["Frattura"], [1])
    assert "Steccatura: 1 action of 2 done" in [
        each.text for each in status.remarks(fight.campaign, fight.campaign.sheet("dorrek"))
    ]
    assert fight.refused(rolling.roll, ["ilvara"], setup) is Rule.ONE_TREATMENT_PER_TURNO
    assert suggestions.tending(fight.campaign, "dorrek") == ("teodrin", setup)
    fight.do(rolling.roll, ["teodrin"], setup, [10])
    fight.do(turns.end_turno)
    fight.do(rolling.roll, ["ilvara"], setup, [2])
    assert patient(fight) == (12, [], [])


def test_a_request_waits_for_the_medics_die_and_lapses_when_another_finishes(fight):
    setup = wounded(fight, BLEEDING)
    for medic in ("ilvara", "teodrin"):
        fight.do(rolling.request, [medic], setup, for_esito=True)
    assert (
        fight.untold()[0]
        == "Request: Ilvara, Bloccare Emorragia on Dorrek, Destrezza Test, CD −2: roll 1d10."
    )
    tend(fight, "teodrin", setup, 1)
    assert (patient(fight), fight.campaign.requests_here()) == ((-1, [], []), [])


def test_what_cannot_be_treated_is_refused_with_its_cause(fight):
    setup = wounded(fight, BLEEDING)
    assert fight.refused(rolling.roll, ["ilvara"], replace(setup, opponent=None)) is Cause.NO_PATIENT
    assert fight.refused(rolling.roll, ["ilvara", "teodrin"], setup) is Cause.ONE_AT_A_TIME
    assert fight.refused(rolling.roll, ["dorrek"], setup) is Rule.CANNOT_ACT
    typo = replace(setup, treatment=replace(setup.treatment, heals="1d"))
    assert fight.refused(rolling.roll, ["ilvara"], typo) is Cause.BAD_AMOUNT
    fight.hurt("dorrek", 20)
    assert fight.refused(rolling.roll, ["ilvara"], setup) is Rule.HEALING_THE_DEAD


def test_one_who_has_collapsed_is_inerme_until_treated(fight):
    fight.do(catalogue.set_house_rule, "debilitato", True)
    setup = wounded(fight, FRACTURE)
    fight.do(rolling.roll, ["dorrek"], STAYING_UP, [10])
    entry = tend(fight, "ilvara", setup, 1)
    assert fight.campaign.sheet("dorrek").health is Health.DEBILITATO
    correct(fight, entry, 10)
    assert fight.campaign.sheet("dorrek").health is Health.INERME


def test_a_correction_exchanges_the_cure_for_the_harm_and_back(fight):
    entry = tend(fight, "ilvara", wounded(fight, BLEEDING, heals="4"), 2)
    entry = correct(fight, entry, 9)
    assert patient(fight) == (-2, ["Emorragia"], [])
    correct(fight, entry, 3)
    assert patient(fight) == (3, [], [])


@pytest.mark.parametrize(
    ("dice", "corrected", "expected"),
    [
        ((2, 2), 10, (9, ["Frattura"], [1])),
        ((10, 2), 2, (13, [], [])),
        ((10, 2, 2), 2, (13, [], [])),
        ((2, 10, 2), 10, (8, ["Frattura"], [1])),
    ],
)
def test_correcting_the_first_action_counts_the_later_ones_again(fight, dice, corrected, expected):
    setup = splint(fight, heals="3")
    first, *_later = [tend(fight, "ilvara", setup, die) for die in dice]
    correct(fight, first, corrected)
    assert patient(fight) == expected


def test_the_selected_row_is_the_patient_unless_it_is_unhurt(fight):
    setup = wounded(fight, BLEEDING)
    offers = [suggestions.tending(fight.campaign, each) for each in ("dorrek", "ilvara")]
    assert offers == [("teodrin", setup), ("ilvara", setup)]


def test_a_secret_wound_is_not_offered(fight):
    assert wounded(fight, replace(BLEEDING, secret=True)).treatment.effect is None
