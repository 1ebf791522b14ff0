"""A process that writes steps until it is killed, and says which ones it saw stored."""

from fato_desk.campaign import characters
from tests.game import PGS, Game


def number_everyone(draft, number):
    """Several records and several pages, so that half a step would show."""
    for character in PGS:
        characters.write_notes(draft, character, f"{number} " * 900)


def write_for_ever(path, number, pipe):
    game = Game(path)
    pipe.send(number)
    while True:
        game.do(number_everyone, number := number + 1)
        pipe.send(number)
