import json
import shlex
import subprocess
import sys
from fractions import Fraction

import pytest

from fato_desk.cli import main

DEGREES = ["critical_success", "full_success", "moderate_success", "failure", "critical_failure"]


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        (
            "--score 7 --cd -2",
            {
                "success": "2/5",
                "outcomes": dict(zip(DEGREES, ["1/10", "1/10", "1/5", "1/2", "1/10"], strict=True)),
            },
        ),
        (
            "--score 6 --cd −4",
            {
                "success": "1/10",
                "outcomes": dict(zip(DEGREES, ["1/10", "0", "0", "4/5", "1/10"], strict=True)),
            },
        ),
        (
            "--score 7 --score 5 --score 4 --score 8 --cd -1",
            {"passing": ["14/125", "89/250", "37/100", "18/125", "9/500"]},
        ),
        ("--dice 2 --need 2", {"success": "4/25", "successes": ["9/25", "12/25", "4/25"]}),
        ("--dice 2 --need 3", {"success": "0", "successes": ["9/25", "12/25", "4/25"]}),
        ("--dice 5 --against 4", {"win": "184378/390625", "tie": "500883/1953125", "loss": "530352/1953125"}),
    ],
)
def test_odds_as_json(capsys, arguments, expected):
    assert main(["odds", *arguments.split(), "--json"]) == 0
    assert json.loads(capsys.readouterr().out) == expected


def test_odds_as_a_table(capsys):
    main(["odds", "--score", "5", "--bonus", "+2", "--lang", "it"])
    lines = [line.split() for line in capsys.readouterr().out.splitlines()]
    assert lines[1] == ["Successo", "pieno", "30%", "3/10"]
    assert lines[-1] == ["Riesce", "60%", "3/5"]


@pytest.mark.parametrize(
    "arguments",
    [
        "odds",
        "odds --score x",
        "odds --score 0",
        "odds --score 21",
        "odds --score 7 --cd 21",
        "odds --score 7 --need 2",
        "odds --dice 31 --need 2",
        "odds --dice 5",
        "odds --dice 5 --need -1",
        "odds --dice 5 --need 2 --against 4",
        "odds --dice 5 --need 2 --cd 1",
        "duel --vitalita 16 14",
        "duel --vitalita 16 0 --damage 1 1 --attack 5 2 --parry 4 2",
        "duel --vitalita 16 14 --damage 1000d1000 1 --attack 5 2 --parry 4 2",
        "duel --vitalita 16 14 --damage 1d6 1 --attack 31 2 --parry 4 2",
        "--lang fr",
        "a.fato --demo",
    ],
)
def test_bad_arguments_get_one_line_and_status_2(capsys, arguments):
    with pytest.raises(SystemExit) as stop:
        main(arguments.split())
    printed = capsys.readouterr()
    assert (stop.value.code, printed.out, len(printed.err.splitlines())) == (2, "", 1)


def test_the_worked_duel_as_json(capsys):
    main(shlex.split("duel --vitalita 16 14 --damage 1d6+1 1d6 --attack 5 2 --parry 4 2 --json"))
    assert round(float(Fraction(json.loads(capsys.readouterr().out)["win"])), 5) == 0.91637


def test_a_duel_that_never_ends_says_so(capsys):
    main(shlex.split("duel --vitalita 16 14 --damage 0 0 --attack 5 2 --parry 4 2 --lang en"))
    assert capsys.readouterr().out == "Neither can wound the other, so this duel never ends.\n"


def test_odds_loads_no_qt():
    script = "import sys; from fato_desk.cli import main; main(['odds', '--score', '7']); print(*sys.modules)"
    printed = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=True
    ).stdout
    assert "60%" in printed
    assert "PySide6" not in printed
