"""A sheet is read rightly, or the Fato is asked. It is never misread in silence."""

import io
import zipfile

import pytest
import xlsxwriter

from fato_desk.campaign.model.draft import Draft
from fato_desk.campaign.model.state import Campaign
from fato_desk.cli import main
from fato_desk.exchange.sheets import importing, rivals
from fato_desk.exchange.sheets.layouts import read_grid
from fato_desk.rules.characteristics import Characteristic
from fato_desk.rules.refusal import Cause, Refusal
from tests.exchange.test_spreadsheets import imported, ods, take, zipped
from tests.samples import as_lines

SIX = ["Forza", "Destrezza", "Resistenza", "Mira", "Percezione", "Intuizione"]
SHORT = ["For", "Des", "Res", "Mir", "Per", "Int"]
PEOPLE = {"Aldo": [7, 5, 6, 4, 5, 6], "Brina del Guado": [4, 8, 5, 7, 6, 5], "Lupo 2": [8, 4, 9, 3, 4, 5]}
PLAIN = [["Nome", *SIX], *([name, *scores] for name, scores in PEOPLE.items())]
ALL_PGS, ONE_PNG = ["PG"] * 3, ["PG", "PG", "PNG"]


def book(rows, name="Foglio1", merged=()):
    with xlsxwriter.Workbook(data := io.BytesIO(), {"in_memory": True}) as written:
        sheet = written.add_worksheet(name)
        for corners in merged:
            sheet.merge_range(*corners, "")
        for line, row in enumerate(rows):
            sheet.write_row(line, 0, [cell or None for cell in row])
    return data.getvalue()


def with_columns(*columns, first=False):
    added = zip(*columns, strict=True)
    return [[*more, *row] if first else [*row, *more] for row, more in zip(PLAIN, added, strict=True)]


def each_score_as(labels, values):
    """`labels` and `values` make several columns of each characteristic."""
    return [
        ["Nome", *(label for each in SIX for label in labels(each))],
        *([name, *(value for each in scores for value in values(each))] for name, scores in PEOPLE.items()),
    ]


def base_bonus_total(score):
    return score - 1, 1, score


def under(parts, values):
    top, *rows = each_score_as(lambda each: [each, *[""] * (len(parts) - 1)], values)
    return [top, ["", *parts * 6], *rows]


def in_parts(scores, name=""):
    return [[name, "Base", *(each - 1 for each in scores)], ["", "Bonus", *[1] * 6], ["", "Totale", *scores]]


def turned(rows):
    return [list(each) for each in zip(*rows, strict=True)]


def lined_up(rows, width=18, align="<"):
    return "\n".join(
        "".join(f"{cell:{align if place else '<'}{width}}" for place, cell in enumerate(row)) for row in rows
    )


def by_person(template, between="\n\n"):
    return between.join(
        template.format(
            name=name,
            bare=" ".join(map(str, scores)),
            pairs=[f"{a} {b}" for a, b in zip(SHORT, scores, strict=True)],
        )
        for name, scores in PEOPLE.items()
    )


PAIRS = ", ".join(f"{{pairs[{n}]}}" for n in range(6))
BLOCKS = [[["Nome", name], *map(list, zip(SIX, scores, strict=True))] for name, scores in PEOPLE.items()]
RIGHT = {
    **{
        f"title: {title}": (book([[title], [], *PLAIN]), ALL_PGS)
        for title in (
            "I Cacciatori di Mostri",
            "Nemici della Corona",
            "Senza PNG",
            "PNG: vedi l'altro foglio",
            "PNG esclusi",
        )
    },
    "worksheet with a word": (book(PLAIN, "Caccia ai mostri"), ALL_PGS),
    "note between rows": (book([*PLAIN[:2], ["odia i mostri"], *PLAIN[2:]]), ALL_PGS),
    "heading": (book([*PLAIN[:3], ["Nemici del guado"], PLAIN[3]]), ONE_PNG),
    **{
        f"heading: {heading}": (book([*PLAIN[:3], [heading], PLAIN[3]]), ONE_PNG)
        for heading in (
            "Mostri incontrati",
            "Alleati e PNG",
            "Nemici (sessione 3)",
            "Scena 1: nemici",
            "I miei PNG",
        )
    },
    "a legend": (book([["PG", "giocante"], ["PNG", "non giocante"], [], *PLAIN]), ALL_PGS),
    "bold and a player": (by_person("**{name}** — giocato da Sara\n" + PAIRS.replace(",", " -")), ALL_PGS),
    "a note that says PNG": (book(with_columns(["Note", "", "PNG", ""])), ALL_PGS),
    "played by a PNG": (book(with_columns(["Giocatore", "Marco", "Sara", "PNG"])), ONE_PNG),
    "played by the master": (book(with_columns(["Giocatore", "Marco", "Sara", "Master"])), ONE_PNG),
    "role with a trade": (book(with_columns(["Ruolo", "PG guerriero", "PG ladra", "PNG ostile"])), ONE_PNG),
    "role in plain words": (book(with_columns(["Categoria", "Giocatore", "Giocatore", "Nemico"])), ONE_PNG),
    "trades alone": (book(with_columns(["Ruolo", "Guerriero", "Ladra", "Nemico"])), ALL_PGS),
    "bands at the side": (
        book(with_columns(["", "GIOCATORI", "", "MOSTRI"], first=True), merged=[(1, 0, 2, 0)]),
        ONE_PNG,
    ),
    "the highest": (book([*PLAIN, [], ["Il più alto", 8, 8, 9, 7, 6, 6]]), ALL_PGS),
    "a rounded average": (book([*PLAIN, ["Valore medio", 6, 6, 7, 5, 5, 5]]), ALL_PGS),
    "names as links": (by_person("[[{name}]]\n" + PAIRS), ALL_PGS),
    "role beside the name": (book([*PLAIN[:3], ["Lupo 2 (PNG)", *PLAIN[3][1:]]]), ONE_PNG),
    "names in two columns": (
        book([["PG", "PNG", *SIX], *([row[0], "", *row[1:]] for row in PLAIN[1:3]), ["", *PLAIN[3]]]),
        ONE_PNG,
    ),
    "a total of PE alone": (book([*with_columns(["PE", 1, 2, 3]), ["Totale", *[""] * 6, 6]]), ALL_PGS),
    "a stale average, apart": (book([*PLAIN, [], ["Media", 5, 6, 7, 5, 5, 9]]), ALL_PGS),
    "three rows each": (
        book(
            [["Nome", "", *SIX], *(row for name, scores in PEOPLE.items() for row in in_parts(scores, name))]
        ),
        ALL_PGS,
    ),
    "a small table each": (
        book(
            [
                row
                for name, scores in PEOPLE.items()
                for row in ([name], ["", *SIX], *(each[1:] for each in in_parts(scores)), [], [])
            ]
        ),
        ALL_PGS,
    ),
    "title of PNGs": (book([["PNG di Varrow"], *PLAIN]), ["PNG"] * 3),
    **{
        f"roles under “{label}”": (book(with_columns([label, *ONE_PNG], first=first)), ONE_PNG)
        for label, first in (
            ("Categoria", False),
            ("", True),
            ("", False),
            ("PG", True),
            ("Note", False),
            ("Chi", True),
        )
    },
    "roles beside a Tipo": (
        book(with_columns(["Tipo", "Mago", "Ladra", "Bestia"], ["Ruolo", *ONE_PNG])),
        ONE_PNG,
    ),
    "only PNGs marked": (book(with_columns(["Tipo", "", "", "PNG"])), ONE_PNG),
    "ticks": (book(with_columns(["PNG?", "no", "", "x"])), ONE_PNG),
    "merged roles": (
        book(with_columns(["Tipo", "PG", "PNG", ""], first=True), merged=[(2, 0, 3, 0)]),
        ["PG", "PNG", "PNG"],
    ),
    "merged roles, turned": (
        book(turned(with_columns(["Tipo", "PG", "PNG", ""], first=True)), merged=[(0, 2, 0, 3)]),
        ["PG", "PNG", "PNG"],
    ),
    "merged title": (book([["La campagna"], *PLAIN], merged=[(0, 0, 0, 6)]), ALL_PGS),
    "base and total under each": (book(under(["Base", "Bonus", "Tot"], base_bonus_total)), ALL_PGS),
    "base and total, turned": (
        book(turned(each_score_as(lambda each: [f"{each} base", f"{each} totale"], lambda n: [n - 1, n]))),
        ALL_PGS,
    ),
    "in brackets": (
        book(each_score_as(lambda each: [f"{each} (base)", f"{each} (totale)"], lambda n: [n - 1, n])),
        ALL_PGS,
    ),
    "beside its bonus": (
        book(each_score_as(lambda each: [each, f"Bonus {each}"], lambda n: [n, 1])),
        ALL_PGS,
    ),
    "six and six": (
        book(
            [
                ["", "Base", *[""] * 5, "Totale"],
                ["Nome", *SIX, *SIX],
                *([row[0], *(n - 1 for n in row[1:]), *row[1:]] for row in PLAIN[1:]),
            ]
        ),
        ALL_PGS,
    ),
    "a row's own total": (book(with_columns(["Totale", 33, 35, 33])), ALL_PGS),
    "another Resistenza": (book(with_columns(["Resistenza magica", 1, 2, 3])), ALL_PGS),
    "the player's name": (
        book(with_columns(["Nome del giocatore", "Marco", "Sara", "Luca"], first=True)),
        ALL_PGS,
    ),
    "one column twice": (book(with_columns(["Personaggio", *PEOPLE])), ALL_PGS),
    "side by side": (
        book([[*a, "", *b] for a, b in zip(*BLOCKS[:2], strict=True)] + [[], *BLOCKS[2]]),
        ALL_PGS,
    ),
    "Markdown": (
        "\n".join(f"| {' | '.join(map(str, row))} |" for row in [PLAIN[0], [":--:"] * 7, *PLAIN[1:]]),
        ALL_PGS,
    ),
    "Markdown in bold": (
        "# PG\n\n" + "\n".join(f"**{row[0]}** | {' | '.join(map(str, row[1:]))}" for row in PLAIN),
        ALL_PGS,
    ),
    "lined up": (lined_up(PLAIN), ALL_PGS),
    "lined up to the right, with a rule": (
        lined_up([PLAIN[0], ["-----"] * 7, *PLAIN[1:]], align=">"),
        ALL_PGS,
    ),
    "lined up, with a gap": (
        lined_up(with_columns(["Giocatore", "Marco", "", ""], ["Tipo", *ONE_PNG])),
        ONE_PNG,
    ),
    "lined up under a corner": ("La compagnia\n" + lined_up([["", *SHORT], *PLAIN[1:]]), ALL_PGS),
    "figures a space apart": (
        f"Nome             {' '.join(SHORT)}\n" + by_person("{name:17}{bare}", "\n"),
        ALL_PGS,
    ),
    "bold over pairs": (by_person("**{name}**\n" + PAIRS), ALL_PGS),
    "bold over pairs, close": (by_person("**{name}**\n" + PAIRS.replace(",", " ·"), "\n"), ALL_PGS),
    "bold over pairs, with bars": (by_person("**{name}**\n" + PAIRS.replace(",", " |")), ALL_PGS),
    "bold with a role": (
        by_person("### {name}\n" + PAIRS.replace(",", "")).replace("Lupo 2", "Lupo 2 (PNG)"),
        ONE_PNG,
    ),
    "bold before pairs": (by_person("- **{name}**: " + PAIRS, "\n"), ALL_PGS),
    "bold over figures": (" ".join(SHORT) + "\n" + by_person("**{name}**\n{bare}"), ALL_PGS),
}


def found_in(campaign):
    return [
        (each.name, each.role, [each.scores[score] for score in Characteristic]) for each in campaign.roster()
    ]


@pytest.mark.parametrize(("source", "roles"), RIGHT.values(), ids=RIGHT)
def test_it_is_read_rightly(source, roles):
    assert found_in(imported(source)) == list(zip(PEOPLE, roles, PEOPLE.values(), strict=True))


IN_DOUBT = {
    "a line of Base over one of Attuale": (
        book(
            [
                ["Nome", "", *SIX],
                *(
                    row
                    for name, scores in PEOPLE.items()
                    for row in ([name, "Base", *[3] * 6], ["", "Attuale", *scores])
                ),
            ]
        ),
        1,
    ),
    "Nome and PG": (
        book([["Nome", "PG", *SIX], *([f"Marco {n}", *row] for n, row in enumerate(PLAIN[1:]))]),
        1,
    ),
    "Nome and Nick": (
        book([["Nome", "Nick", *SIX], *([f"Marco {n}", *row] for n, row in enumerate(PLAIN[1:]))]),
        1,
    ),
    "plain and total": (book(each_score_as(lambda each: [each, "Bonus", "Tot"], base_bonus_total)), 1),
    "words unknown here": (book(under(["Innata", "Con Origine"], lambda n: [n - 1, n])), 1),
    "base and bonus alone": (book(under(["Base", "Bonus"], lambda n: [n, 1])), 0),
    "in blocks": (by_person("Nome: Marco\nPG: {name}\n" + PAIRS), 1),
}


@pytest.mark.parametrize(("source", "answer"), IN_DOUBT.values(), ids=IN_DOUBT)
def test_it_is_refused_until_its_one_question_is_answered(source, answer):
    grid, draft = read_grid(source, "sheet"), Draft(Campaign())
    with pytest.raises(Refusal) as caught:
        importing.take_rows(draft, grid, "sheet")
    (question,) = rivals.questions(grid)
    importing.take_rows(draft, grid.relabelled(question.answered(answer)), "sheet")
    assert caught.value.code is Cause.WHICH_COLUMN
    assert found_in(draft) == list(zip(PEOPLE, ALL_PGS, PEOPLE.values(), strict=True))


@pytest.mark.parametrize(
    ("columns", "balance"),
    [
        ({"PE totali": 50, "PE spesi": 40, "PE rimasti": 10}, 10),
        ({"PE": 50, "Spesi": 40, "Disponibili": 10}, 10),
        ({"PE": 10, "PE totali": 50}, 10),
        ({"PE totali": 10}, 10),
        ({"PE spesi": 40}, 0),
        ({"PE totali": 50, "PE spesi": 40}, None),
        ({"PE": 50, "PE spesi": 40}, None),
    ],
    ids=str,
)
@pytest.mark.parametrize("as_pairs", [False, True])
def test_pe_are_those_that_are_left(game, columns, balance, as_pairs):
    rows = [[*PLAIN[0], *columns], [*PLAIN[1], *columns.values()]]
    source = (
        "\n".join(f"{label}: {value}" for label, value in zip(*rows, strict=True))
        if as_pairs
        else as_lines(rows, ";")
    )
    if balance is None:
        assert game.refused(take, source) is Cause.WHICH_COLUMN
    else:
        game.do(take, source)
        assert game.campaign.balance(game.named("Aldo")) == balance


@pytest.mark.parametrize("name", ["Media", "Somma Sacerdotessa", "Tot", "Totale", "Media Luna", "Max"])
def test_a_name_alone_makes_no_total(game, name):
    game.do(take, as_lines([*PLAIN, [name, 3, 6, 4, 5, 8, 9]], ";"))
    game.do(take, f"Nome;PE\nAldo;3\nLupo 2;4\n{name};9")
    assert game.campaign.balance(game.named(name)) == 9


@pytest.mark.parametrize(
    "row",
    [["Totale", 19, 17, 20, 14, 15, 16], ["Media", 6, 6, 7, 5, 5, 5], ["Totale PG", 40, 41, 42, 43, 44, 45]],
)
@pytest.mark.parametrize("is_on_top", [False, True])
def test_a_total_is_known_by_its_figures(row, is_on_top):
    rows = [PLAIN[0], row, *PLAIN[1:]] if is_on_top else [*PLAIN, row]
    assert [each.name for each in imported(as_lines(rows, ";")).roster()] == list(PEOPLE)


def test_a_heading_never_changes_the_role_of_one_who_is_known(game):
    game.do(take, book([["Nome", "PE"], ["Dorrek", 3]], "PNG"))
    assert not game.campaign.sheet("dorrek").is_png


def test_a_blank_role_under_png_is_not_guessed_where_pgs_are_marked_too(game):
    assert game.refused(take, as_lines(with_columns(["Tipo", "PG", "PNG", ""]), ";")) is Cause.BAD_CELL


def test_a_typed_row_with_a_figure_missing_is_refused(game):
    assert game.refused(
        take, "Nome For Des Res Mir Per Int PE\nAldo 7 5 6 4 5 6 3\nBrina del Guado 4 8 5 7 6 5"
    )


def test_an_old_workbook_with_a_password_is_not_called_damaged():
    start = b"\x09\x08\x10\x00\x00\x06\x05\x00" + bytes(12) + b"\x2f\x00\x06\x00" + bytes(6)
    with pytest.raises(Refusal) as caught:
        read_grid(b"\xd0\xcf\x11\xe0" + bytes(508) + start, "old.xls")
    assert caught.value.code is Cause.HAS_PASSWORD


def test_the_command_says_when_it_takes_abilities_and_which_items_go(tmp_path, capsys):
    def said(text):
        (tmp_path / "sheet.csv").write_text(text, "utf-8")
        assert main(["import", str(tmp_path / "c.fato"), str(tmp_path / "sheet.csv"), "--lang", "en"]) == 0
        return capsys.readouterr().out

    assert said("Nome;Descrizione\nAldo;Un fabbro").startswith("These are abilities")
    kept = "Una corda di canapa molto lunga, Uno zaino di cuoio consunto"
    said(as_lines([[*PLAIN[0], "Oggetti"], [*PLAIN[1], f"{kept}, Anello"]], ";"))
    assert "Oggetti: − Anello, + Chiave" in said(f"Nome;Oggetti\nAldo;{kept}, Chiave")


def test_a_merged_cell_of_libreoffice_counts_for_each_of_its_rows():
    with zipfile.ZipFile(io.BytesIO(ods(with_columns(["Tipo", "PG", "PNG", "COVERED"])))) as archive:
        parts = {name: archive.read(name).decode() for name in archive.namelist()}
    cell = '<table:table-cell office:value-type="string"{}><text:p>{}</text:p></table:table-cell>'.format
    merged = parts["content.xml"].replace(cell("", "COVERED"), "<table:covered-table-cell/>")
    merged = merged.replace(cell("", "PNG"), cell(' table:number-rows-spanned="2"', "PNG"))
    assert [each.role for each in imported(zipped(parts | {"content.xml": merged})).roster()] == [
        "PG",
        "PNG",
        "PNG",
    ]


def test_base_and_attuale_on_a_sheet_of_one_are_no_characters():
    rows = [["Caratteristica", "Base", "Attuale"], *([each, 4, 5] for each in SIX)]
    grid = read_grid(book(rows, "Aldo"), "sheet")
    (question,) = rivals.questions(grid)
    importing.take_rows(draft := Draft(Campaign()), grid.relabelled(question.answered(0)), "sheet")
    assert found_in(draft) == [("Aldo", "PG", [4] * 6)]


def test_items_may_go_on_in_the_next_row_or_be_none(game):
    game.do(take, book([[*PLAIN[0], "Oggetti"], [*PLAIN[1], "Spada"], [*[""] * 7, "Corda"]]))
    aldo = game.named("Aldo")
    assert [each.name for each in game.campaign.sheet(aldo).character.items] == ["Spada", "Corda"]
    game.do(take, "Nome;Oggetti\nAldo;nessuno")
    assert game.campaign.sheet(aldo).character.items == ()


def test_short_labels_on_one_line_are_read_and_a_score_with_a_bonus_is_named(game):
    game.do(take, "**Aldo**\nFOR 7 DES 5 RES 6 MIR 4 PER 5 INT 6\nPV 9 PE 10")
    assert (game.level(game.named("Aldo")), game.campaign.balance(game.named("Aldo"))) == (9, 10)
    assert game.refused(take, "**Ivo**\nFOR 6 (7) DES 5+1 RES 6 MIR 4 PER 5 INT 6") is Cause.BAD_CELL


def test_a_notes_properties_make_no_quest_of_a_roster_and_no_title_of_a_quest(tmp_path, capsys):
    def said(text):
        (tmp_path / "note.md").write_text("--- \ntags: gdr\r---\n" + text, "utf-8")
        assert main(["import", str(tmp_path / "c.fato"), str(tmp_path / "note.md"), "--lang", "en"]) == 0
        return capsys.readouterr().out

    table = "\n".join("| " + " | ".join(map(str, row)) + " |" for row in PLAIN)
    assert "3 PG" in said("# Party\n\n" + table)
    assert said("# Il guado\n\n## La riva\n\nPiove.\n").startswith("Il guado: 1 scene")


@pytest.mark.parametrize("is_turned", [False, True])
def test_what_stands_beside_base_alone_is_kept_with_the_totals(game, is_turned):
    base, *others = in_parts(PEOPLE["Aldo"], "Orso")
    rows = [["Nome", "", *SIX, "Tipo", "Vitalità"], [*base, "PNG", 9], *([*each, "", ""] for each in others)]
    game.do(take, book(turned(rows) if is_turned else rows))
    sheet = game.campaign.sheet(game.named("Orso"))
    assert (sheet.is_png, game.level(sheet.id), sheet.score(Characteristic.FORZA)) == (True, 9, 7)


def test_a_list_with_players_is_no_list_of_abilities(game):
    assert game.refused(take, "Nome;Giocatore;Descrizione\nAldo;Marco;Un fabbro") is Cause.NEW_WITHOUT_COLUMNS


@pytest.mark.parametrize("place", [0, 1, 2])
def test_one_who_has_only_a_line_of_totals_is_not_merged_with_a_neighbour(place):
    people = [in_parts(scores, name) for name, scores in PEOPLE.items()]
    people[place] = [[people[place][0][0], *people[place][-1][1:]]]
    source = book([["Nome", "", *SIX], *(row for lines in people for row in lines)])
    assert found_in(imported(source)) == list(zip(PEOPLE, ALL_PGS, PEOPLE.values(), strict=True))
