"""One party, laid out in the ways that people lay it out."""

import io
import random

import pytest
import xlsxwriter

from fato_desk.campaign.model.draft import Draft
from fato_desk.campaign.model.state import Campaign
from fato_desk.cli import main
from fato_desk.exchange.sheets import importing, whereabouts
from fato_desk.exchange.sheets.layouts import read_grid
from fato_desk.rules.gauges import Gauge
from fato_desk.rules.refusal import Refusal
from fato_desk.wording.refusals import explain
from tests.exchange.test_spreadsheets import HEADER, imported, take
from tests.samples import PARTY, as_lines

SECOND_PNG = ["Lupo grigio", "PNG", 5, 7, 3, 5, 9, 2]
PEOPLE = [[*each, 11 + place] for place, each in enumerate([*PARTY[1:], SECOND_PNG])]  # the last is Vitalità
PEOPLE[-1][-1] = 9
PEOPLE[-2][-1] = 10
SPELLINGS = [
    PARTY[0][2:],
    ["FOR", "DES", "RES", "MIR", "PER", "INT"],
    ["Frz", "Destr.", "Resist.", "Mira", "Percez.", "Intuiz."],
    [
        "Forza (FOR)",
        "Destrezza (DES)",
        "Resistenza (RES)",
        "Mira (MIR)",
        "Percezione (PER)",
        "Intuizione (INT)",
    ],
    ["Strength", "Dex", "Endurance", "Aim", "Perc", "Insight"],
]
INITIALS = [list("FDRMPI"), ["Fo", "De", "Re", "Mi", "Pe", "In"]]


def book(sheets):
    """Each is a name, its rows, and whether it is hidden."""
    data = io.BytesIO()
    with xlsxwriter.Workbook(data, {"in_memory": True}) as written:
        for name, rows, is_hidden in sheets:
            sheet = written.add_worksheet(name)
            sheet.hide() if is_hidden else sheet.activate()
            for line, row in enumerate(rows):
                for place, cell in enumerate(row):
                    sheet.write_formula(line, place, "=A1", None, cell) if str(cell)[
                        :1
                    ] == "#" else sheet.write(line, place, cell)
    return data.getvalue()


def as_found(source):
    draft = imported(source)
    sheets = map(draft.sheet_of, draft.roster())
    return [
        [
            each.name,
            each.character.role,
            *(each.scores[field.lower()] for field in PARTY[0][2:]),
            each.level(Gauge.VITALITA),
        ]
        for each in sheets
    ]


def table(luck, people, *, says_role, sections=False):
    order, labels = (
        luck.sample(range(6), 6) if luck.random() < 0.3 else range(6),
        luck.choice(SPELLINGS + INITIALS),
    )
    name = luck.choice(["Nome", "Personaggio", "Nome del personaggio", "Nick", "Chi", ""])
    pv = luck.choice(["PV", "Vitalità", "Vit.", "PV attuali"])

    def line(first, role, scores, last):
        return [first, *([role] if says_role else []), *(scores[each] for each in order), last]

    rows = [line(name, "Tipo", labels, pv)]
    if luck.random() < 0.3:
        rows = [line(name, "Tipo", [""] * 6, pv), line("", "", labels, "")]
        rows[0][1 + says_role] = "Caratteristiche"
    for role in ("PG", "PNG"):
        own = [each for each in people if each[1] == role]
        rows += [[], [luck.choice([role, f"I {role} della campagna"])]] if sections else []
        rows += [line(each[0], each[1], each[2:8], each[8]) for each in own]
    sums = [sum(each[2 + n] for each in people) for n in range(6)]
    extras = [
        line(luck.choice(["Totale", "TOT.", *([""] if len(people) > 1 else [])]), "", sums, ""),
        line("Media", "", [round(each / len(people), 2) for each in sums], ""),
        line("", "", [""] * 6, 10),
        ["* senza i bonus di Origine"],
    ]
    return rows + [each for each in extras if luck.random() < 0.3]


def turned(rows):
    width = max(map(len, rows))
    return [list(each) for each in zip(*([*row, *[""] * (width - len(row))] for row in rows), strict=True)]


def framed(luck, rows):
    top = [["La campagna del guado"], []] if luck.random() < 0.4 else [[]] * luck.randrange(3)
    left = [""] * luck.randrange(3)
    return [[*left, *each] for each in (*top, *rows)]


def one_sheet(luck, person):
    labels = luck.choice(SPELLINGS)
    pairs = [["Tipo", person[1]], *map(list, zip(labels, person[2:8], strict=True)), ["PV", person[8]]]
    if luck.random() < 0.4:
        pairs = [[*a, "", *b] for a, b in zip(pairs[:4], pairs[4:], strict=True)]
    return [
        *luck.choice([[["Nome", person[0]]], [[person[0]], []], [[f"Scheda di {person[0]}"]], []]),
        *pairs,
    ]


def from_the_site(luck):
    texts, colon, labels = [], luck.choice([":", ": ", ":\t", " "]), luck.choice(SPELLINGS[:2])
    for name, role, *scores, pv in PEOPLE:
        figures = [f"{label}{colon}{score}" for label, score in zip(labels, scores, strict=True)]
        start = luck.choice([[name, "Profilo"], [name], [f"Nome: {name}"]])
        lines = [
            *start,
            "Razza:Umano",
            f"Tipo: {role}",
            luck.choice(["\n", ", "] if colon != ":\t" else ["\n"]).join(figures),
            f"Vitalità: {pv}",
        ]
        texts.append("\n".join(lines))
    return luck.choice(["\n", "\n\n"]).join(texts)


def laid_out(luck):
    way = luck.choice(["one table", "sections", "by worksheet", "side by side", "one to a worksheet", "site"])
    turn = turned if luck.random() < 0.35 else list
    if way == "site":
        return from_the_site(luck)
    if way == "one to a worksheet":
        sheets = [(each[0], one_sheet(luck, each), False) for each in PEOPLE]
    elif way in ("by worksheet", "side by side"):
        pgs, pngs = (table(luck, each, says_role=False) for each in (PEOPLE[:3], PEOPLE[3:]))
        sheets = [
            ("PG", framed(luck, turn(pgs)), False),
            (luck.choice(["PNG", "I nemici"]), framed(luck, turn(pngs)), False),
        ]
        if way == "side by side":
            pgs, pngs = (
                [[title], *([["Nome", *SPELLINGS[1], "PV"]]), *([each[0], *each[2:]] for each in own)]
                for title, own in (("PG", PEOPLE[:3]), ("PNG", PEOPLE[3:]))
            )
            sheets = [("Foglio1", turned([*turned(pgs), [], *turned(pngs)]), False)]
    else:
        rows = framed(
            luck, turn(table(luck, PEOPLE, says_role=way == "one table", sections=way == "sections"))
        )
        if luck.random() < 0.4:
            width = max(map(len, rows))
            return as_lines(
                ([*each, *[""] * (width - len(each))] for each in rows), luck.choice(";\t")
            ).encode()
        sheets = [("Foglio1", rows, False)]
    others = [
        ("Vecchio", [PARTY[0], ["Ilvara", "PG", 3, 3, 3, 3, 3, 3]], True),
        ("Modello", [PARTY[0]], False),
        ("Presenze", [["Nome", "Giocatore"], ["Ospite", "Anna"]], False),
        ("Leggimi", [["Come si compila"], ["Un foglio a testa."]], False),
    ]
    return book([*(each for each in others if luck.random() < 0.3), *sheets])


@pytest.mark.parametrize("seed", range(5))
def test_any_combination_of_layouts_gives_the_party_back(seed):
    for each in range(seed * 60, seed * 60 + 60):
        assert (each, as_found(laid_out(random.Random(each)))) == (each, sorted(PEOPLE))


def test_an_error_is_a_wrong_cell_in_any_column():
    rows = [[*PARTY[0], "PV", "Note"], [*PARTY[1], "#DIV/0!", "#REF!"]]
    for source in (book([("PG", rows, False)]), as_lines(rows, ";")):
        with pytest.raises(Refusal) as caught:
            imported(source)
        assert explain(caught.value) == (
            "Row 2, column Vitalità (I): Its formula gives the error #DIV/0!. "
            "Row 2, column Note (J): Its formula gives the error #REF!."
        )


def test_a_known_character_needs_only_what_changes_and_a_new_one_all_six(game):
    game.do(take, "Nome;PV\nDorrek;7")
    game.do(take, "Nome;Forza;Mira\nIlvara;;3")
    assert (
        game.level("dorrek"),
        game.campaign.sheet("ilvara").scores.mira,
        game.campaign.sheet("ilvara").scores.forza,
    ) == (7, 3, 4)
    assert game.refused(take, "Nome;PV\nDorek;7") == "new_without_columns"


def test_the_current_value_and_the_maximum_are_told_apart_and_massimo_is_somebody():
    top = ["Nome", *[""] * 6, "Vitalità", ""]
    rows = [
        top,
        ["", *SPELLINGS[1], "Max", "Attuale"],
        *([name, *[n] * 6, 30, 12] for name, n in (("A", 5), ("B", 6), ("Massimo", 7))),
    ]
    draft = imported(as_lines([*rows, ["Max", *[7] * 6]], ";"))
    assert [
        (each.name, each.level(Gauge.VITALITA), each.maximum(Gauge.VITALITA))
        for each in map(draft.sheet_of, draft.roster())
    ] == [(name, 12, 30) for name in ("A", "B", "Massimo")]


def test_a_row_of_scores_with_no_name_and_two_who_differ_under_one_name_are_refused():
    two = book(
        [(name, [PARTY[0], ["A", "PG", n, 5, 5, 5, 5, 5]], False) for name, n in (("Uno", 5), ("Due", 6))]
    )
    for source, cause in (
        (f"{HEADER}\nA;5;5;5;5;5;5\n;4;4;4;4;4;4", "cell is empty"),
        (two, "A is in worksheet “Uno”, row 2 too"),
    ):
        with pytest.raises(Refusal) as caught:
            imported(source)
        assert cause in explain(caught.value)


def test_an_unknown_layout_can_be_labelled():
    grid = read_grid("Ilvara\t4\t6\t6\t9\t6\t5\nDorrek\t8\t5\t8\t4\t5\t4", "cells")
    grid = grid.relabelled(dict(zip(grid.columns, ["name", *map(str.lower, SPELLINGS[0])], strict=True)))
    importing.take_rows(draft := Draft(Campaign()), grid.ticked(1, is_read=False), "cells")
    assert [(each.name, each.scores.mira) for each in draft.roster()] == [("Ilvara", 9)]
    assert list(whereabouts.account(grid)) == ["Read: rows 1–2 (Ilvara, Dorrek)."]


def test_the_command_says_what_was_read_and_what_was_passed_over(tmp_path, capsys):
    rows = [["Il guado"], [*PARTY[0], "Capelli"], *PARTY[1:3], ["Totale", "", 12, 11, 14, 13, 11, 9]]
    (path := tmp_path / "party.xlsx").write_bytes(
        book([("Vecchio", PARTY, True), ("PG", rows, False), ("Vuoto", [], False)])
    )
    assert main(["import", str(tmp_path / "new.fato"), str(path), "--lang", "en"]) == 0
    assert capsys.readouterr().out.splitlines() == [
        "New: 2 (2 PG, 0 PNG). Changed: 0. Unchanged: 0. Columns passed over: Capelli.",
        "Read: worksheet “PG”, rows 3–4 (Dorrek, Ilvara).",
        "Passed over: worksheet “PG”, row 1 (Il guado): no figures, so a heading, a remark or a name alone.",
        "Passed over: worksheet “PG”, row 5 (Totale): a total or an average.",
        "Passed over: worksheet “Vecchio”: hidden.",
        "Passed over: worksheet “Vuoto”: nobody is in it.",
    ]
