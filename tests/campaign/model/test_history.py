"""What was undone has no say in what comes after."""

from fato_desk.campaign.roster import characters, gauge_corrections


def correct(game, entry, amount):
    game.do(gauge_corrections.correct, game.file.journal.gauge_history, entry, "ilvara", str(amount))


def test_a_correction_does_not_replay_an_undone_wound(game):
    wrong = game.hurt("ilvara", 7)
    game.hurt("ilvara", 99)  # replayed, it would end at −10 whatever the first wound was
    game.file.undo()
    correct(game, wrong, 3)
    assert game.level("ilvara") == 16 - 3


def test_a_correction_does_not_replay_an_undone_correction(game):
    wrong = game.hurt("ilvara", 7)
    correct(game, wrong, 12)
    game.file.undo()
    correct(game, wrong, 3)
    assert game.level("ilvara") == 16 - 3


def test_a_correction_replays_healing_that_was_undone_and_redone(game):
    wrong = game.hurt("ilvara", 7)
    game.heal("ilvara", 10)
    game.file.undo()
    game.file.redo()
    correct(game, wrong, 12)
    assert game.level("ilvara") == 16 - 12 + 10


def test_an_edit_after_an_undo_is_a_step_of_its_own_and_spares_the_one_before(game):
    game.hurt("ilvara", 3)
    game.do(characters.edit, "dorrek", "forza", 9)
    game.file.undo()
    game.do(characters.edit, "dorrek", "forza", 10)
    game.file.undo()
    assert (game.campaign.sheet("dorrek").scores.forza, game.level("ilvara")) == (8, 13)
    game.file.undo()
    assert game.level("ilvara") == 16


def test_an_edit_after_several_undos_starts_from_the_value_that_they_left(game):
    game.do(characters.edit, "dorrek", "forza", 9)
    game.hurt("ilvara", 3)
    game.do(characters.edit, "dorrek", "forza", 10)
    for _ in range(3):
        game.file.undo()
    game.do(characters.edit, "dorrek", "forza", 11)
    game.file.undo()
    assert game.campaign.sheet("dorrek").scores.forza == 8
