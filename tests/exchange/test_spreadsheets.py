import io
import zipfile
from datetime import date

import pytest
import xlsxwriter
from hypothesis import given
from hypothesis import strategies as st

from fato_desk import demo
from fato_desk.campaign.model.draft import Draft
from fato_desk.campaign.model.state import Campaign
from fato_desk.campaign.roster import catalogue, characters, effects
from fato_desk.exchange.sheets import importing, tables
from fato_desk.exchange.sheets.abilities import ability_rows
from fato_desk.exchange.sheets.layouts import read_grid
from fato_desk.exchange.sheets.party import party_rows
from fato_desk.rules.abilities import Ability, Origine
from fato_desk.rules.character import Character
from fato_desk.rules.characteristics import Scores
from fato_desk.rules.effects import Effect
from fato_desk.rules.gauges import Gauge
from fato_desk.rules.refusal import Cause, Refusal
from fato_desk.wording.refusals import explain
from tests.game import Game
from tests.samples import EXCEL_CSV, EXCEL_ROWS, PARTY, as_lines

HEADER = "Nome;For;Des;Res;Mir;Per;Int"


def take(draft, source):
    return importing.take_rows(draft, read_grid(source, "sheet"), "sheet")


def imported(source):
    take(draft := Draft(Campaign()), source)
    return draft


def workbook(*sheets):
    data = io.BytesIO()
    with xlsxwriter.Workbook(data, {"in_memory": True, "default_date_format": "dd/mm"}) as book:
        for rows in sheets:
            sheet = book.add_worksheet()
            for line, row in rows.items() if isinstance(rows, dict) else enumerate(rows):
                sheet.write_row(line, 0, row)
    return data.getvalue()


def zipped(parts):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in parts.items():
            archive.writestr(name, text)
    return data.getvalue()


def ods(rows, repeated=1):
    def cell(value):
        kind = f'"float" office:value="{value}"' if isinstance(value, int) else '"string"'
        return f"<table:table-cell office:value-type={kind}><text:p>{value}</text:p></table:table-cell>"

    body = "".join(
        f'<table:table-row table:number-rows-repeated="{repeated}">'
        f"{''.join(map(cell, row))}</table:table-row>"
        for row in rows
    )
    body += '<table:table-row table:number-rows-repeated="1048000"><table:table-cell/></table:table-row>'
    content = (
        f'<office:document-content><table:table table:name="A">{body}</table:table></office:document-content>'
    )
    kind = "application/vnd.oasis.opendocument.spreadsheet"
    return zipped({"mimetype": kind, "META-INF/manifest.xml": "<manifest:manifest/>", "content.xml": content})


ENGLISH = [
    ["Name", "Type", "Strength", "Dexterity", "Endurance", "Aim", "Perception", "Intuition"],
    *PARTY[1:],
]
AS_PEOPLE_SAVE_IT = {
    "Italian Excel": EXCEL_CSV,
    "Unicode text": as_lines(PARTY, "\t", "\r\n").encode("utf-16"),
    "BOM and spaces": as_lines(PARTY, " , ").encode("utf-8-sig"),
    "old Mac": as_lines(PARTY, ";", "\r").encode(),
    "English, reversed": as_lines(row[::-1] for row in ENGLISH).encode(),
    "7,0": as_lines([f"{cell},0" if isinstance(cell, int) else cell for cell in row] for row in PARTY)
    .replace(",", ";")
    .replace(";0", ",0"),
    "pasted": as_lines(PARTY, "\t"),
    "XLSX with a cover": workbook([["Campagna"], ["Nome", "Il guado"]], EXCEL_ROWS),
    "ODS": ods(PARTY),
}


@pytest.mark.parametrize("source", AS_PEOPLE_SAVE_IT.values(), ids=AS_PEOPLE_SAVE_IT)
def test_a_sheet_as_people_save_it_gives_the_same_party(source):
    found = [
        [each.name, each.role, *(each.scores[field.lower()] for field in PARTY[0][2:])]
        for each in imported(source).roster()
    ]
    assert found == sorted(PARTY[1:])


@pytest.mark.parametrize(
    ("source", "message"),
    [
        (f"Titolo\n\n{HEADER}\nA;7,5;5;5;5;5;5", "Row 4, column Forza (B): “7,5” is not a whole number."),
        (f"{HEADER}\nA;5;tanta;5;5;5;5", "Row 2, column Destrezza (C): “tanta” is not a whole number."),
        (
            f"{HEADER}\nA;5;5;5;5;5;21",
            "Row 2, column Intuizione (G): Intuizione runs from 1 to 20: 21 is outside that.",
        ),
        (f"{HEADER}\nÀ;5;5;5;5;5;5\na;5;5;5;5;5;5", "Row 3, column Nome (A): a is in row 2 too."),
        (f"{HEADER};PE\nA;5;5;5;5;5;5;1.000", "Row 2, column PE (H): “1.000” is not a whole number."),
        (
            f"{HEADER};PV\nA;5;5;5;5;5;5;40",
            "Row 2, column Vitalità (H): Vitalità runs from −10 to 15: 40 is outside that.",
        ),
        (f"{HEADER}\n{'x' * 201};5;5;5;5;5;5", "Row 2, column Nome (A): A name has 200 characters at most."),
        ("Nome;For;Des;Res;Per;Int\nA;5;5;5;5;5", "Missing columns: Mira."),
        (f"{HEADER};Forza\nA;5;5;5;5;5;5;6", "More than one column could be Forza: “For” (B), “Forza” (H)."),
        (HEADER.replace(";", ",") + "\nA,7,5,5,5,5,5,5", "Row 2 has more cells than the headers."),
        (f'{HEADER};Note\nA;5;5;5;5;5;5;"aperte\nB;5;5;5;5;5;5;', "Row 2 opens quotation marks"),
        (
            workbook([[*HEADER.split(";"), "PV"], ["A", *[5] * 6, date(2016, 12, 1)]]),
            "Row 2, column Vitalità (H): The spreadsheet turned",
        ),
        (workbook(PARTY)[:-200], "sheet is damaged"),
    ],
    ids=range(13),
)
def test_what_is_wrong_is_refused_with_row_column_and_cause(source, message):
    with pytest.raises(Refusal) as caught:
        imported(source)
    assert explain(caught.value).startswith(message)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: HEADER + "\nA;5;5;5;5;5;5" * 5001, Cause.TOO_MANY_ROWS),
        (lambda: workbook({0: PARTY[0], 1_000_000: ["x"]}), Cause.FAR_CELL),
        (lambda: workbook({0: PARTY[0], 19_998: [None] * 701 + ["x"]}), Cause.FAR_CELL),
        (lambda: zipped({"META-INF/manifest.xml": "<manifest:encryption-data/>"}), Cause.HAS_PASSWORD),
        (lambda: ods(PARTY, repeated=900_000), Cause.FAR_CELL),
        (lambda: zipped({"xl/sharedStrings.xml": " " * 21 * 2**20}), Cause.FILE_TOO_BIG),
    ],
)
def test_a_sheet_past_the_limits_is_refused(make, cause):
    with pytest.raises(Refusal) as caught:
        imported(make())
    assert caught.value.code is cause


def test_the_same_name_updates_and_what_is_absent_or_blank_changes_nothing(game):
    game.hurt("dorrek", 3)
    game.do(characters.write_notes, "dorrek", "resta")
    before = game.snapshot()
    outcome = take(
        draft := Draft(game.campaign),
        f"{HEADER};Note;Capelli\nDORREK;9;5;8;4;5;4;;neri\nIlvara;4;7;6;9;6;5\nNuova;5;5;5;5;5;5",
    )
    game.file.commit(draft.step())
    assert [(row.new, bool(row.events)) for row in outcome.rows] == [
        (False, True),
        (False, False),
        (True, True),
    ]
    dorrek = game.campaign.get(Character, "dorrek")
    assert (dorrek.name, dorrek.scores.forza, dorrek.damage, game.level("dorrek")) == (
        "Dorrek",
        9,
        "1d6+FOR",
        15,
    )
    assert game.campaign.note("dorrek") == "resta"
    game.file.undo()
    assert game.snapshot() == before


def test_scores_are_final_and_passing_effects_are_not_exported(game):
    game.do(catalogue.save_entry, Ability("scherma", "Scherma", maestria=1))
    game.do(catalogue.save_entry, Origine("monti", "Monti", Scores(resistenza=2), ("scherma",)))
    game.do(
        take,
        f"{HEADER};Origine;Abilità;Maestria;Vitalità;Energia;PE\n"
        "Orsola;5;5;6;5;5;5;monti;Scherma, Nuova;5;12/16;7;14",
    )
    game.do(
        effects.give_effect, [id := game.named("Orsola")], Effect("", "Tonico", modifiers=Scores(forza=3))
    )
    assert (game.campaign.sheet(id).maximum(Gauge.VITALITA), game.campaign.get(Character, id).offsets) == (
        16,
        {},
    )
    row = next(row for row in party_rows(game.campaign) if row[0] == "Orsola")
    assert row[:-6] == [
        "Orsola",
        5,
        5,
        6,
        5,
        5,
        5,
        "PG",
        "",
        "Monti",
        5,
        12,
        21,
        "sì",
        7,
        "",
        14,
        "Scherma; Nuova",
        "",
    ]


@pytest.mark.parametrize("suffix", tables.WRITERS)
@pytest.mark.parametrize("rows", [party_rows, ability_rows])
def test_an_export_imports_back_unchanged(tmp_path, suffix, rows):
    demo.build(tmp_path / "demo.fato")
    game = Game(tmp_path / "demo.fato")
    game.do(catalogue.save_entry, Ability("odd", "@Sì, no", 'due\nrighe; "citate"', bonus=-2))
    for name in ("=1+1", "'=x", "007"):
        game.do(characters.create, Character(name, name, abilities=("odd",)), '-nota\n"con; tutto"')
    game.hurt("ilvara", 15)
    data = tables.WRITERS[suffix](exported := rows(game.campaign))
    assert rows(imported(data)) == exported
    assert not game.do(take, data).entries
    game.file.close()


def test_a_name_like_a_formula_stays_text():
    assert tables.as_csv([["=1+1", -3, "è"]]) == "\ufeff'=1+1;-3;è\r\n".encode()
    with zipfile.ZipFile(io.BytesIO(tables.as_xlsx([["Nome"], ["=1+1"]]))) as book:
        assert b"<f>" not in book.read("xl/worksheets/sheet1.xml")


CELLS = st.sampled_from(["5", "7,0", "12/16", "0", "-3", "PNG", "sì", "1d6", '"', "", "A"]) | st.text(
    max_size=5
)
EVERY_COLUMN = [party_rows(Campaign())[0], ability_rows(Campaign())[0]]
SHEETS = st.builds(
    lambda header, rows: as_lines([header, *(["A", *["5"] * 6, *row] for row in rows)], ";"),
    st.sampled_from(EVERY_COLUMN),
    st.lists(st.lists(CELLS, max_size=13), max_size=2),
)
BOOK = workbook(PARTY)


@given(
    SHEETS
    | st.binary()
    | st.builds(
        lambda at, junk: BOOK[:at] + junk + BOOK[at + len(junk) :],
        st.integers(0, len(BOOK)),
        st.binary(max_size=4),
    )
)
def test_anything_is_imported_or_clearly_refused(source):
    try:
        draft = imported(source)
    except Refusal as refusal:
        assert explain(refusal)
    else:
        assert draft.roster() or draft.all(Ability)


def test_belongings_and_the_plain_combat_columns_go_out_and_back():
    sheet = (
        "Nome;FOR;DES;RES;MIR;PER;INT;Tipo;Protezione;Per colpirlo;Per pararlo;Oggetti;Denaro\n"
        "Orco;8;4;8;3;4;2;PNG;1;3;4;Ascia 1d8+2, Elmo 2 testa, 2 Tonico (Des +1, 3 turni);12\n"
    )
    first = party_rows(imported(sheet.encode()))
    assert first[1][-5:] == [
        1,
        3,
        4,
        "Ascia (1d8+2); Elmo (protezione 2, testa); 2 Tonico (Des +1, 3 turni)",
        12,
    ]
    again = "\n".join("\t".join(map(str, row)) for row in first)
    assert party_rows(imported(again.encode())) == first
