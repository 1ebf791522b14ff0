"""A process that writes steps until it is killed, and says which ones it saw stored."""

import threading
from itertools import count

from fato_desk.campaign.roster import characters
from fato_desk.store import database
from tests.game import PGS, Game

SIGN = "now"


def number_everyone(draft, number):
    """Several records and several pages, so that half a step would show."""
    for character in PGS:
        characters.write_notes(draft, character, f"{number} " * 900)


def write_for_ever(path, number, pipe, opened=list):
    game = Game(path)
    opened()
    pipe.send(number)
    while True:
        game.do(number_everyone, number := number + 1)
        pipe.send(number)


def _write_watched(path, number, pipe, before_statement, pragma=""):
    connect, connections = database.connect, []

    def connect_and_keep(*args):
        connections.append(connect(*args))
        return connections[-1]

    def watch():
        connections[-1].execute(pragma)
        connections[-1].set_trace_callback(before_statement)

    database.connect = connect_and_keep  # in this process only
    write_for_ever(path, number, pipe, watch)


def stand_still_at_statement(path, number, pipe, place):
    """It gives the sign before that SQL statement, and waits there to be killed."""
    places = count()

    def before_statement(_sql):
        if next(places) == place:
            pipe.send(SIGN)
            threading.Event().wait()

    # With no cache to hold them, the pages of an unfinished step reach the file, as they do within COMMIT.
    _write_watched(path, number, pipe, before_statement, "PRAGMA cache_size = 1")


def run_on_from_commit(path, number, pipe, place):
    """It gives the sign as that COMMIT begins, and the kill lands wherever the writer has got to."""
    places = count()

    def before_statement(sql):
        if sql == "COMMIT" and next(places) == place:
            pipe.send(SIGN)

    _write_watched(path, number, pipe, before_statement)
