"""Each reader of text is fed long runs of one thing, at a size and at four times that size."""

import time
import timeit
from contextlib import suppress
from functools import partial

from fato_desk import paths
from fato_desk.campaign.model import mentions, plurals
from fato_desk.campaign.model.draft import Draft
from fato_desk.campaign.model.quest_records import Prepared
from fato_desk.campaign.model.state import Campaign
from fato_desk.campaign.table import seating
from fato_desk.exchange import document
from fato_desk.exchange.chat import chat_log
from fato_desk.exchange.quest_text import outline, reading, rich_text
from fato_desk.exchange.sheets import cells, layouts
from fato_desk.rules import dice, names
from fato_desk.rules.names import LONGEST_NAME, LONGEST_NOTES
from fato_desk.rules.refusal import Refusal
from fato_desk.wording import check_lines, esito, item_lines, pasting
from tests.benchmarks import timing

RUNS = (" ", "\t", "\n", "1", "a", ",", "(", "[", ">", "+", '"', "a ")
MOST_GROWTH = 8  # linear is 4, and quadratic 16
UNFELT = 20  # milliseconds, below which growth is mostly noise
HEADER = "Nome;Forza;Destrezza;Resistenza;Mira;Percezione;Intuizione\n"
ROW = '<div class="chat_row_A"><span class="chat_name">Aldo</span><span class="chat_msg">'
sheet, log = partial(layouts.read_grid, name="sheet"), partial(chat_log.read_text, name="log")


# Each has its name, its reader, the larger size, what comes before the run, and runs of its own.
def quest(text):
    reading.take(Draft(Campaign()), outline.of(rich_text.from_text(text, "")), "Q")


READERS = (
    ("The Esito", lambda text: esito.compose(text, []), LONGEST_NOTES, "a", ("< ", " >")),
    ("A post in parts of 300", partial(pasting.parts_of, limit=300), LONGEST_NOTES, "a", (". ", "«a. ")),
    ("A post in parts of 40,000", partial(pasting.parts_of, limit=40_000), LONGEST_NOTES, "a", (". ", " |")),
    ("Names in a text", partial(mentions.find, names=[("1", "a b c")]), LONGEST_NOTES, "", ("a b ",)),
    ("An edited report", partial(document.from_plain, model=[]), LONGEST_NOTES, "", ("- a\n",)),
    ("A word searched for", lambda text: names.whole_word(text[::2]).search(text), 20_000, "", ()),
    ("Dice", partial(dice.parse_pools, pools=[2, 2]), LONGEST_NOTES, "", ("1 ", "1s", "1 s ")),
    ("An amount", dice.parse_amount, dice.LONGEST_TEXT - 2, "1", ("+1", "d")),
    ("Who joins", lambda text: plurals.stems(seating.parse_wanted(text).name), LONGEST_NOTES, "Gr", (" x",)),
    ("A list of items", item_lines.parse_many, LONGEST_NOTES, "a", ('"\n',)),
    ("An item's name", item_lines.parse, 1480, "", ('("', " 1 e")),
    ("An item's details", lambda text: item_lines.parse(f"a ({text})"), 1480, "danno ", ("+ ", "testa e ")),
    ("A weapon's damage", item_lines.parse_profiles, LONGEST_NOTES, "1", ("+ ", " + 1")),
    ("Protection by type", item_lines.parse_by_type, LONGEST_NOTES, "a", (" 1",)),
    ("A Test", partial(check_lines.parse, Campaign(), blank=Prepared("", "", "")), LONGEST_NAME - 2, "a", ()),
    ("A file's name", paths.legal_stem, LONGEST_NAME, "con", (".",)),
    ("A gauge's cell", cells.level, LONGEST_NOTES, "1", ("/", " su")),
    ("A table", sheet, 40_000, HEADER, (";Mira\n", f"{HEADER}a;1;1;1;1;1;1\n")),
    ("A sheet of labels", sheet, 40_000, "Forza: 7\nMira: 5\nNote", ("a\n", "a: b\n")),
    *(
        (
            f"A document's line “{start}”",
            quest,
            20_000,
            f"# Q\n## A\n{start} a",
            (". a", "<!--", "a, ", " - "),
        )
        for start in ("", ">", "Test:", "PNG:", "Poi:", "Scheda:")
    ),
    ("A table typed as text", sheet, 40_000, "Nome  For  Des  Res  Mir  Per  Int\na", (" 5", "\na  5")),
    ("A log in plain text", log, LONGEST_NOTES, "12:00 Somma: 1.", ("12:00 Aldo va\n", "Somma: 1. ")),
    ("A line of dice", log, 900, "12:00 Aldo ha lanciato 2d10. Somma: 9. ", ("1 su 10",)),
    ("A log in HTML", log, LONGEST_NOTES, f"{ROW}<a", (ROW, "<div ", "<b>")),
)


def _time(read, text):
    """Processor time is used, since other programs would distort a ratio of clock times."""

    def action():
        with suppress(Refusal):
            read(text)

    return max(0.001, 1000 * min(timeit.repeat(action, timer=time.process_time, repeat=3, number=1)))


def growth():
    """The worst time and the worst growth may come from different runs. The floor is one `str.split`."""
    timing.heading("What", "Slowest run", "Measured", "Floor", "Growth", "Target", "Holds")
    for what, read, size, start, own in READERS:
        results = []
        for run in (*RUNS, *own):
            short, long = (f"{start}{run * (length // len(run))}!" for length in (size // 4, size))
            taken = _time(read, long)
            results.append((taken, taken / _time(read, short), run, _time(str.split, long)))
        slowest, its_growth, run, floor = max(results)
        worst = max((times for taken, times, *_rest in results if taken > UNFELT), default=its_growth)
        timing.line(
            f"{what}, {size:,} characters",
            f"`{run[:12]!r}`".replace("|", "\\|"),
            f"{slowest:.1f} ms",
            f"{floor:.2f} ms",
            f"{worst:.1f}×",
            f"≤ {MOST_GROWTH}×, or {UNFELT} ms",
            holds=worst <= MOST_GROWTH or slowest <= UNFELT,
        )
