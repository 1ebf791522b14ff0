"""A writer is killed on its own sign, so a slow machine changes only how long this takes."""

import multiprocessing
from contextlib import suppress

import pytest

from tests.game import PGS
from tests.store.writer import SIGN, number_everyone, run_on_from_commit, stand_still_at_statement


@pytest.fixture
def numbered(game):
    game.do(number_everyone, 0)
    return game


def stored(game):
    """The last step's number, once its records and its entries are seen to agree on it."""
    (note,) = {game.campaign.note(each) for each in PGS}
    number = int(note.split()[0])
    entries = len(game.campaign.roster()) + len(PGS) * (number + 1)
    assert game.file.to_undo.entries[-1].id == len(game.file.journal.everything()) == entries
    return number


def processes():
    if "forkserver" not in multiprocessing.get_all_start_methods():
        return multiprocessing.get_context("spawn")
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(["tests.store.writer"])
    return context


def kill(game, write, place, dawdle=0):
    """Returns the last step that the writer saw stored. The game is left closed."""
    number = stored(game)
    game.file.close()
    heard, told = processes().Pipe(duplex=False)
    writer = processes().Process(target=write, args=(game.file.path, number, told, place))
    writer.start()
    told.close()
    with heard:
        try:
            said = list(iter(heard.recv, SIGN))
            for _ in range(dawdle):
                heard.poll()
        finally:
            writer.kill()
            writer.join()
            writer.close()
        with suppress(EOFError, OSError):
            while True:
                said.append(heard.recv())
    return said[-1]


def test_a_kill_before_any_statement_of_a_step_leaves_nothing_of_that_step(numbered):
    game, place, half_written, finished = numbered, 0, 0, 0
    # Through every statement of the first step after opening, and of the second.
    while finished < 2:
        before = stored(game)
        confirmed = kill(game, stand_still_at_statement, place)
        as_killed = game.file.path.read_bytes()
        game.reopen()
        assert stored(game) == confirmed
        half_written += game.file.path.read_bytes() != as_killed
        place, finished = place + 1, confirmed - before
    assert half_written, "no kill left anything to roll back"


def test_a_kill_during_a_commit_leaves_every_confirmed_step_and_the_next_whole_or_not_at_all(numbered):
    game = numbered
    for turn in range(40):
        before = stored(game)
        confirmed = kill(game, run_on_from_commit, turn % 3, dawdle=turn * turn // 8)
        game.reopen()
        assert confirmed >= before + turn % 3
        assert stored(game) in (confirmed, confirmed + 1)
