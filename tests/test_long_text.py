"""Long runs of one thing are read rightly. How fast is measured in tests/benchmarks/long_text.py."""

import io
import zipfile

import pytest

from fato_desk.campaign.model import plurals
from fato_desk.exchange import document
from fato_desk.exchange.chat import chat_lines
from fato_desk.exchange.sheets import layouts, tables
from fato_desk.exchange.sheets.grid import Omission
from fato_desk.rules import dice, names
from fato_desk.rules.refusal import Cause, Refusal
from fato_desk.wording import item_lines, pasting

LONG = 100_000
HEADER = "Nome;Forza;Destrezza;Resistenza;Mira;Percezione;Intuizione\n"


def cause_of(read, *arguments):
    with pytest.raises(Refusal) as raised:
        read(*arguments)
    return raised.value.code


@pytest.mark.parametrize("blank", " \t\n")
def test_blanks_go_only_from_the_edges_of_speech(blank):
    run = blank * (LONG // 2)
    assert pasting.with_speech(f"Dice{run}<{run}Alt{run}> e va") == f"Dice{run}«Alt» e va"


def test_a_long_post_is_cut_before_its_long_speech():
    story, speech = "Va. " * 15_000, "«" + "No. " * 15_000 + "Mai»"
    assert pasting.parts_of(story + speech, limit=LONG) == [story.strip(), f"Fato: {speech}"]


@pytest.mark.parametrize("blank", " \t\n")
def test_dice_are_read_after_many_blanks(blank):
    assert dice.parse_pools(blank * LONG + "(8 2)", [2]) == (8, 2)
    assert dice.parse_pools(blank * LONG + "1 s", [2]) == dice.Successes((1,))
    assert cause_of(dice.parse_pools, blank * LONG + "x", [2]) is Cause.BAD_DIE


def test_only_the_last_vowels_are_an_ending():
    vowels = "a" * LONG
    assert plurals.stems(f"Gr{vowels}r Gr{vowels} {vowels}") == [f"gr{vowels}r", "gr", "aa"]


def test_a_long_word_is_found_only_where_it_stands_whole():
    word = "a" * 5000
    assert names.whole_word(word).search(f"{'a' * LONG} {word}").start() == LONG + 1


def test_items_are_parted_across_many_blanks():
    items = item_lines.parse_many(f"3 torce{' ' * LONG},{' ' * LONG}corda")
    assert [(each.quantity, each.name) for each in items] == [(3, "torce"), (1, "corda")]
    assert cause_of(item_lines.parse_many, "a" * LONG) is Cause.TEXT_TOO_LONG


def test_a_long_figure_is_no_item_and_no_damage():
    figure = "1" * 1400
    assert cause_of(item_lines.parse, figure) is Cause.BAD_ITEM
    assert item_lines.parse(f"Spada (danno {figure}!)").note == f"danno {figure}!"


def test_a_long_list_in_an_edited_report_stays_one_list():
    blocks = document.from_plain("- a\n" * 40_000 + "Poi\n- b", [])
    assert blocks == [document.Items(["a"] * 40_000), document.Paragraph("Poi"), document.Items(["b"])]


def test_a_label_finds_its_value_across_many_blanks():
    (row,) = layouts.read_grid(f"Nome: Aldo\nForza{' ' * LONG}7\nMira: 5", "scheda").rows
    assert [row.text_of(each) for each in ("name", "forza", "mira")] == ["Aldo", "7", "5"]


def test_a_long_story_under_a_sheet_is_passed_over():
    *story, row = layouts.read_grid("Nome: Aldo\nForza: 7\nMira: 5\n" + "Storia\n" * 10_000, "scheda").rows
    assert [each.omission for each in story] == [Omission.TEXT] * 10_000
    assert row.text_of("name") == "Aldo"


def test_each_of_many_tables_keeps_its_own_row():
    people = [f"Guardia {number}" for number in range(1000)]
    grid = layouts.read_grid("".join(f"{HEADER}{name};7;6;5;4;3;2\n" for name in people), "guardie")
    assert [row.text_of("name") for row in grid.rows if not row.omission] == people


def test_a_cell_that_repeats_its_place_is_refused():
    damaged = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(tables.as_xlsx([["Nome"]]))) as book,
        zipfile.ZipFile(damaged, "w") as copy,
    ):
        for path in book.namelist():
            cells = b"<c" + b' r="A1"' * 20_000 + b'/><c r="ZZ90000"><v>1</v></c></row>'
            copy.writestr(path, book.read(path).replace(b"</row>", cells))
    assert cause_of(layouts.read_grid, damaged.getvalue(), "schede.xlsx") is Cause.FAR_CELL


def test_a_long_run_of_faces_in_the_chat_is_read():
    assert chat_lines.read_dice("Aldo ha lanciato 900d10. Somma: 900. " + "1" * 900).faces == (1,) * 900
