"""A story of years: 300 PGs, 200 giocate, 500 places and 3,000 notes."""

import random
from datetime import date
from itertools import cycle
from statistics import median

from PySide6.QtTest import QTest

from fato_desk.campaign.model.story_records import Place, Trama
from fato_desk.campaign.roster import characters
from fato_desk.campaign.story import memos, posts, world
from fato_desk.campaign.table import giocate
from fato_desk.rules.character import Character, Role
from fato_desk.ui.destinations import ToCharacters, ToTable, ToTrame
from tests.benchmarks.table import open_window, times_of_typing
from tests.benchmarks.timing import heading, line, milliseconds, p95, painted
from tests.game import Game

SYLLABLES = "ka lo mi ra ven dor sil ta bru no el fa gu ri".split()  # noqa: SIM905
TRAME = 5


def _names(luck, count):
    found = {}
    while len(found) < count:
        found["".join(luck.choices(SYLLABLES, k=4)).capitalize()] = None
    return list(found)


def build(path):
    luck, game = random.Random(1), Game.with_party(path)
    game.file.stop_syncing()
    names = _names(luck, 900)
    pgs, pngs, places = names[:300], names[300:400], names[400:]

    def populate(draft):
        for name in (*pgs, *pngs):
            characters.create(draft, Character(name, name, Role.PG if name in pgs else Role.PNG))
        for topic in (
            *(Place(name, name) for name in places),
            *(Trama(f"t{n}", f"Trama {n}", date.today()) for n in range(TRAME)),
        ):
            world.add(draft, topic)

    def sentence():
        return (
            f"A {luck.choice(places[:50])} si dice che {luck.choice(pngs[:20])} cerchi {luck.choice(pgs)}. "
            * 2
        )

    def evening(draft, number):
        cast = luck.sample(pgs, 5)
        giocate.start(draft, f"Sera {number}", [*cast, *luck.sample(pngs, 2)])
        giocate.edit(draft, draft.live_id, trama=f"t{number % TRAME}", place=luck.choice(places))
        for count in range(15):
            memos.add(draft, sentence(), known_to=cast[: count % 3], is_thread=count == 0)
            posts.post(draft, text := sentence() * 4, text)
        giocate.close(draft, dict.fromkeys(cast, giocate.Reward(2, "")))

    game.do(populate)
    for number in range(200):
        game.do(evening, number)
    game.do(giocate.start, "Stasera", pgs[:6])
    game.file.close()
    return pgs, pngs, places


def _at_most(what, times, target):
    line(
        what, f"{median(times):.0f} ms, at worst {max(times):.0f}", f"{target} ms", holds=max(times) <= target
    )


def pages(folder):
    pgs, pngs, places = build(path := folder / "story.fato")
    fato = open_window(path)
    desk = fato.space.desk
    heading("What", "Measured", "Target", "Holds")

    def opening(destinations):
        times = []
        for destination in destinations:
            desk.go_to(ToTable())
            painted()
            times.append(milliseconds(lambda destination=destination: (desk.go_to(destination), painted())))
        return times

    for name in ("trame", "characters"):
        _at_most(
            f"Building the page “{name}”, once",
            [milliseconds(lambda name=name: (fato.space.show_page(name), painted()))],
            100,
        )
    _at_most("Opening a trama of 40 giocate", opening(ToTrame(f"t{n}") for n in range(TRAME)), 100)
    _at_most("Opening what is pending", opening([ToTrame(pending=True)] * 3), 100)
    _at_most("Opening a place", opening(map(ToTrame, places[:9])), 100)
    _at_most("Opening a PNG's sheet", opening(map(ToCharacters, pngs[:9])), 100)

    def renaming(destination, operation):
        desk.go_to(destination)
        painted()
        return milliseconds(lambda: (desk.run(operation), painted()))

    times = [
        renaming(ToTrame(id), lambda draft, id=id: world.edit(draft, id, "name", f"{id}o"))
        for id in places[:5]
    ]
    times += [
        renaming(ToCharacters(id), lambda draft, id=id: characters.edit(draft, id, "name", f"{id}o"))
        for id in pngs[:5]
    ]
    _at_most("Renaming a place or a PNG that hundreds of notes name", times, 100)
    desk.go_to(ToTrame("t0"))
    QTest.qWait(500)
    fato.page.topic.text.setFocus()
    text = "".join(f"{pg} va a {place}. " for pg, place in zip(pgs[:12], cycle(places)))
    slow = p95(times_of_typing(fato, text))
    line("A key in a trama's text, p95", f"{slow:.1f} ms", "16 ms", holds=slow <= 16)
    fato.quit()
