"""Hidden PNGs, cover names, and the true names that the Fato's own text may hold."""

import pytest
from msgspec.structs import replace

from fato_desk.campaign.model.setups import CheckSetup, MeleeSetup
from fato_desk.campaign.rolls import rolling, wounds
from fato_desk.campaign.roster import characters, effects
from fato_desk.campaign.secrets import disguises, untold
from fato_desk.campaign.story import posts
from fato_desk.campaign.table import giocate, seating
from fato_desk.rules.character import Character, Gender, Role
from fato_desk.rules.characteristics import Characteristic, Scores
from fato_desk.rules.effects import Duration, Effect
from fato_desk.rules.melee import Move
from fato_desk.wording import chat
from fato_desk.wording.audience import Audience
from fato_desk.wording.language import set_language

POISON = Effect(
    "poison", "Veleno", modifiers=Scores(*[-1] * 6), bonus=-1, duration=Duration.TURNI, secret=True
)
HIT = MeleeSetup(Move.ATTACK, "brigante", 2), [7, 8, 9, 1]


def test_one_hidden_in_a_giocata_stays_so_whatever_happens_in_another(fight):
    first = fight.campaign.live.id
    fight.do(seating.join, ["brigante"], hidden=True)
    fight.start("B")
    fight.do(seating.join, ["brigante"])
    assert "Brigante" in chat.summary(fight.campaign, ()).text
    fight.do(giocate.resume, first)
    assert "Brigante" not in chat.summary(fight.campaign, ()).text + fight.resoconto(first)


def test_a_name_that_the_players_never_saw_is_not_in_the_resoconto(fight):
    fight.do(seating.join, ["brigante"], hidden=True)
    fight.do(rolling.roll, ["ilvara"], *HIT)
    fight.do(characters.edit, "brigante", "name", "Ombra")
    fight.do(disguises.toggle_hidden, ["brigante"])
    text = fight.resoconto(fight.campaign.live.id)
    assert ("Brigante" in text, "PNG: Ombra" in text) == (False, True)


@pytest.mark.parametrize(("summed_up", "name"), [(False, "Brigante"), (True, "Ezio")])
def test_one_renamed_when_down_has_one_name_in_the_resoconto(fight, summed_up, name):
    fight.do(seating.join, ["brigante"])
    fight.do(rolling.roll, ["ilvara"], *HIT)
    fight.hurt("brigante", 15)
    fight.do(characters.edit, "brigante", "name", "Ezio")
    if summed_up:
        fight.do(posts.post_line, chat.summary(fight.campaign, ()).text)
    text = fight.resoconto(fight.campaign.live.id)
    assert [each for each in ("Brigante", "Ezio") if each in text] == [name]


def test_the_numbers_of_copies_give_away_no_hidden_one(fight):
    fight.do(seating.add_copies, "brigante", 1)
    fight.do(seating.add_copies, "brigante", 1, hidden=True)
    assert fight.seated()[3:] == ["Brigante", "Brigante A"]
    fight.do(seating.add_copies, "brigante", 3)
    fight.do(disguises.toggle_hidden, [fight.named("Brigante 3")])
    assert fight.seated()[3:] == ["Brigante 1", "Brigante A", "Brigante 2", "Brigante B", "Brigante 3"]
    fight.do(posts.post_line, chat.summary(fight.campaign, ()).text)
    fight.do(
        disguises.toggle_hidden, [fight.named("Brigante 1")]
    )  # they know that one, so it keeps its number
    fight.do(disguises.toggle_hidden, [fight.named("Brigante B")])
    assert fight.seated()[3:] == ["Brigante 1", "Brigante A", "Brigante 2", "Brigante 4", "Brigante 3"]


def test_a_secret_effect_hides_the_figures_that_it_changes_until_it_is_revealed(fight):
    fight.do(effects.give_effect, ["ilvara"], replace(POISON, duration=Duration.GIOCATA))
    fight.do(rolling.roll, ["ilvara"], CheckSetup(Characteristic.DESTREZZA), [6])
    assert fight.untold() == ["Ilvara does not pass the Destrezza Test (CD 0, die 6)."]
    fight.do(untold.disclose_effect, "ilvara", fight.campaign.sheet("ilvara").character.state.effects[0])
    assert fight.untold()[1].startswith("Ilvara is under the effect Veleno (For −1")


def test_a_secret_roll_is_told_once_it_is_revealed(fight):
    step = fight.do(rolling.roll, ["ilvara"], CheckSetup(Characteristic.MIRA, secret=True), [1])
    assert fight.untold() == []
    fight.do(untold.disclose, step.entries)
    assert fight.untold() == [
        "Ilvara passes the Mira Test: critical success (Mira 9, CD 0, succeeds on 1–8, die 1)."
    ]
    assert "critical success" in fight.resoconto(fight.campaign.live.id)


def test_the_fatos_own_prose_is_checked_for_true_names(fight):
    fight.do(seating.join, ["brigante"], cover="Il mercante")
    assert Audience.at_table(fight.campaign).would_learn("Il brigante ride con Ilvara") == ["Brigante"]


def test_the_kind_of_covered_copies_is_a_secret_until_one_is_in_plain_sight(game):
    game.start()
    game.do(seating.add_copies, "brigante", 2, cover="Monaco")
    for text in ("Il Brigante A sorride.", "Un brigante sorride a Monaco 2."):
        assert Audience.at_table(game.campaign).would_learn(text) == ["Brigante"]
    game.do(seating.add_copies, "brigante", 2)
    assert Audience.at_table(game.campaign).would_learn("Un brigante sorride.") == []


def covers(game):
    return [game.campaign.disguise(each).cover for each in game.campaign.at_table()[3:]]


def test_copies_under_one_cover_are_numbered_as_they_come_into_sight(game):
    game.start()
    game.do(seating.add_copies, "brigante", 2, cover="Ombra")
    game.do(seating.add_copies, "brigante", 2, cover="Ombra", hidden=True)
    game.do(disguises.toggle_hidden, game.campaign.at_table()[-1:])
    assert covers(game) == ["Ombra 1", "Ombra 2", "Ombra", "Ombra 3"]
    for _again in range(2):
        game.do(seating.add_copies, "brigante", 1, cover="Monaco")
    assert covers(game)[-2:] == ["Monaco 1", "Monaco 2"]


def test_a_cover_given_later_is_numbered_if_it_is_shared(game):
    game.start()
    game.do(seating.add_copies, "brigante", 2)
    first, second = game.campaign.at_table()[3:]
    game.do(disguises.give_cover, [first], "Ombra")
    step = game.do(disguises.give_cover, [second], "Ombra")
    assert [game.campaign.disguise(each).cover for each in (first, second)] == ["Ombra 1", "Ombra 2"]
    assert step.events[step.headline].name == "Ombra 2"


def test_an_impostor_takes_the_cover_of_one_who_has_left_without_a_number(game):
    game.start()
    game.do(seating.join, ["brigante"], cover="Il mercante")
    game.do(seating.leave, ["brigante"])
    game.do(seating.add_copies, "brigante", 1, cover="Il mercante")
    assert game.campaign.disguise(game.campaign.at_table()[-1]).cover == "Il mercante"


def test_covers_that_differ_only_in_case_or_accents_count_as_shared(game):
    game.start()
    game.do(seating.add_copies, "brigante", 3)
    copies = game.campaign.at_table()[3:]
    for copy, cover in zip(copies, ["Entità", "entita", "ENTITÀ"], strict=True):
        game.do(disguises.give_cover, [copy], cover)
    assert [game.campaign.disguise(each).cover for each in copies] == ["Entità 1", "Entità 2", "Entità 3"]


def test_the_numbers_of_a_shared_cover_give_away_no_hidden_one(game):
    game.start()
    game.do(seating.add_copies, "brigante", 3)
    first, second, third = copies = game.campaign.at_table()[3:]
    game.do(disguises.give_cover, copies, "Sagoma")
    assert covers(game) == ["Sagoma 1", "Sagoma 2", "Sagoma 3"]
    game.do(disguises.toggle_hidden, [first])
    assert covers(game) == ["Sagoma", "Sagoma 1", "Sagoma 2"]
    game.do(disguises.toggle_hidden, [second])
    assert covers(game) == ["Sagoma"] * 3
    game.do(posts.post_line, chat.summary(game.campaign, ()).text)
    game.do(disguises.toggle_hidden, [first])
    assert covers(game) == ["Sagoma 2", "Sagoma", "Sagoma 1"]  # the one that they have met comes first
    game.do(posts.post_line, chat.summary(game.campaign, ()).text)
    game.do(disguises.toggle_hidden, [third])
    game.do(disguises.toggle_hidden, [second])
    assert covers(game) == ["Sagoma 2", "Sagoma 3", "Sagoma 1"]
    assert game.do(disguises.give_cover, copies, "Sagoma").entries == ()
    game.do(disguises.give_cover, copies, "")
    assert covers(game) == [""] * 3


def told_purpose(game, purpose):
    step = game.do(rolling.roll, ["ilvara"], CheckSetup(Characteristic.MIRA, purpose=purpose), [5])
    return Audience.at_table(game.campaign).hears(step.events[0]).purpose


@pytest.mark.parametrize(
    ("kind", "several"),
    [
        ("Lupo", "Lupi"),
        ("Lupo Grigio", "lupi grigi"),
        ("Orco", "orchi"),
        ("Guardia", "Guardie"),
        ("Strega", "streghe"),
        ("Pirata", "pirati"),
        ("Uomo lucertola", "uomini lucertola"),
        ("Goblin", "goblins"),
    ],
)
def test_the_plural_of_a_covered_kind_is_a_secret_too(game, kind, several):
    game.do(characters.create, Character("kind", kind, Role.PNG))
    game.start()
    game.do(seating.add_copies, "kind", 2, cover="Ombra")
    assert Audience.at_table(game.campaign).would_learn(f"Ecco {several}, vicini.") == [kind]
    assert told_purpose(game, f"contro {several}") == "contro Ombra"


def test_a_purpose_gets_the_cover_of_the_copy_that_it_names(game):
    game.start()
    game.do(seating.add_copies, "brigante", 2, cover="Ombra")
    assert told_purpose(game, "tra Brigante A e Brigante B") == "tra Ombra 1 e Ombra 2"
    assert told_purpose(game, "il brigante a terra") == "il Ombra a terra"
    game.do(disguises.give_cover, [game.named("Brigante B")], "Monaco")
    assert told_purpose(game, "colpire brigante") == "colpire someone"


def test_a_letter_is_a_secret_even_with_other_copies_in_plain_sight(game):
    game.start()
    game.do(seating.add_copies, "brigante", 2)
    game.do(seating.add_copies, "brigante", 1, hidden=True)
    game.do(seating.add_copies, "brigante", 1, cover="Monaco")
    would_learn = Audience.at_table(game.campaign).would_learn
    assert would_learn("Brigante 1 guarda Brigante A.") == ["Brigante A"]
    assert would_learn("I briganti, e un brigante a terra. Ecco il Brigante. A voi.") == []
    assert told_purpose(game, "Brigante 2, Brigante A, Brigante B") == "Brigante 2, someone, Monaco"


def test_a_secret_blow_is_still_secret_when_its_damage_is_settled(fight):
    fight.do(seating.join, ["brigante"])
    fight.do(rolling.roll, ["ilvara"], replace(HIT[0], secret=True), HIT[1])
    step = fight.do(wounds.settle, [fight.campaign.owed_blows()[0].id], "3")
    assert (fight.level("brigante"), [each.secret for each in step.events], fight.untold()) == (
        11,
        [True],
        [],
    )


@pytest.mark.parametrize(
    ("cover", "said"), [("", "Brigante: ferita"), ("Ombra", "Ombra: con qualche ferita")]
)
def test_gender_does_not_show_through_a_cover_name(fight, cover, said):
    set_language("it")
    fight.do(characters.edit, "brigante", "gender", Gender.FEMININE)
    fight.do(seating.join, ["brigante"], cover=cover)
    fight.hurt("brigante", 2)
    assert fight.untold() == [f"{cover or 'Brigante'} ora ha qualche ferita."]
    assert f"| {said} |" in chat.summary(fight.campaign, ()).text


@pytest.mark.parametrize(
    ("name", "text", "leaks"),
    [
        ("Ser Ugo", "Ugo ride.", True),
        ("Ser Ugo", "Ecco ser Tancredi.", False),
        ("Conte Vlad", "e vlad tace", True),
        ("Conte Vlad", "e _Vlad_ tace", True),
        ("Vlad", "e **VLAD** tace", True),
        ("Vlad", "Vladimiro tace", False),
        ("Niccolò il Nero", "l'ombra di niccolo", True),
        ("Niccolò il Nero", "il mantello", False),
        ("Ugo Mercante", "il mercante ride", False),
        ("Ugo Ilvara", "Ilvara ride", False),
    ],
)
def test_any_telling_word_of_a_true_name_is_warned_of(fight, name, text, leaks):
    fight.do(characters.edit, "brigante", "name", name)
    fight.do(seating.join, ["brigante"], cover="Il mercante")
    assert Audience.at_table(fight.campaign).would_learn(text) == ([name] if leaks else [])


def test_a_word_that_two_true_names_share_is_warned_of(fight):
    for id in ("Ugo Rossi", "Ada Rossi"):
        fight.do(characters.create, Character(id, id, Role.PNG))
        fight.do(seating.join, [id], hidden=True)
    assert Audience.at_table(fight.campaign).would_learn("Arriva Rossi.")
