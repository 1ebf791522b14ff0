"""The usual and the large campaign, played through ordinary operations. They are kept between runs."""

import random
from pathlib import Path

from fato_desk import formats
from fato_desk.campaign.model.setups import CheckSetup
from fato_desk.campaign.rolls import rolling
from fato_desk.campaign.roster import characters
from fato_desk.campaign.story import memos, posts
from fato_desk.campaign.table import giocate, turns
from fato_desk.rules.character import Character
from fato_desk.rules.characteristics import Characteristic, Scores
from fato_desk.store import file
from tests.game import Game

FOLDER = Path(__file__).parents[2] / "build" / "benchmarks"
ENTRIES_A_GIOCATA, POSTS_A_GIOCATA = 300, 50
POST = "La pioggia batte sul tetto, e l'oste non alza più gli occhi dal banco. " * 8


def chat(count, names, opening):
    """Return that many players' posts, a minute apart."""
    return [
        f"{21 + n // 60}:{n % 60:02} {names[n % len(names)]} [Taverna] {opening} Azione {n}. {POST}"
        for n in range(count)
    ]


def _play(path, times):
    luck = random.Random(times)
    file.create(path)
    game = Game(path)
    game.file.stop_syncing()  # only while it is being made
    people = [f"pg{n}" for n in range(50 * times)]
    for n, id in enumerate(people):
        scores = Scores(*(luck.randint(3, 9) for _ in Characteristic))
        game.do(characters.create, Character(id, f"Eroe {n}", scores=scores), "Una nota. " * 100)
    for n in range(40 * times):
        seated = luck.sample(people, 12)
        game.start(f"Giocata {n}", seated)
        game.paste(*chat(POSTS_A_GIOCATA, [game.campaign.who(each).name for each in seated], f"Sera {n}."))
        while game.file.to_undo.entries[-1].id < (n + 1) * ENTRIES_A_GIOCATA:
            who = luck.choice(seated)
            game.do(rolling.roll, [who], CheckSetup(luck.choice(list(Characteristic))), [luck.randint(1, 10)])
            game.hurt(who, amount := luck.randint(1, 6))
            game.heal(who, amount)
            game.do(turns.next_turn)
            if luck.random() < 0.2:
                game.do(posts.post, *[POST] * 2)
        game.do(memos.add, f"L'oste ha mentito a Eroe {n}")
        game.do(giocate.close, {})
    game.start("Stasera", people[: 12 * times])
    game.file.close()


def campaign(times):
    if not (path := FOLDER / f"format-{formats.FORMAT}-with-posts-times-{times}.fato").exists():
        (unfinished := path.with_suffix(".new")).unlink(missing_ok=True)
        _play(unfinished, times)
        unfinished.replace(path)
    return path
