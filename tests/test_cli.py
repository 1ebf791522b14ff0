import io
import json
import shlex
import shutil
import subprocess
import sys
from fractions import Fraction
from pathlib import Path

import pytest

from fato_desk.cli import main
from tests.samples import EXCEL_CSV, LOG_HTML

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


def test_import_creates_the_campaign_and_export_needs_no_lock(tmp_path, game):
    (sheet := tmp_path / "party.csv").write_bytes(EXCEL_CSV)
    assert main(["import", str(tmp_path / "new.fato"), str(sheet)]) == 0
    assert main(["export", str(tmp_path / "new.fato"), str(tmp_path / "new.csv")]) == 0
    assert "Niccolò D'Abà;3;6;4;5;7;9;PG" in (tmp_path / "new.csv").read_text(encoding="utf-8-sig")
    assert main(["export", str(game.file.path), str(tmp_path / "open.xlsx")]) == 0


def test_json_takes_the_whole_campaign_and_its_journal_to_a_new_file(tmp_path):
    original = shutil.copy(Path(__file__).parent / "formats/released/1/every-kind.fato", tmp_path)
    first, copy, second = (str(tmp_path / name) for name in ("first.json", "copy.fato", "second.json"))
    for arguments in (["export", original, first], ["import", copy, first], ["export", copy, second]):
        assert main([*arguments, "--lang", "it"]) == 0
    assert Path(first).read_bytes() == Path(second).read_bytes()
    assert "Ilvara subisce 4 danni: Vitalità da 16 a 12" in Path(first).read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "arguments",
    [
        "import new.fato bad.csv",
        "import new.fato gone.csv",
        "import new.fato bad.json",
        "import game.fato good.csv",
        "export gone.fato out.csv",
        "export game.fato out.doc",
        "export game.fato no/out.csv",
        "chat bad.csv",
    ],
)
def test_a_failure_is_a_message_and_status_1_and_leaves_no_file(
    tmp_path, game, monkeypatch, capsys, arguments
):
    monkeypatch.chdir(tmp_path)
    Path("good.csv").write_bytes(EXCEL_CSV)
    for name in ("bad.csv", "bad.json"):
        Path(name).write_bytes(EXCEL_CSV.replace(b";8;", b";tanta;"))
    before = set(tmp_path.iterdir())
    assert main(arguments.split()) == 1
    assert (len(capsys.readouterr().err.splitlines()), set(tmp_path.iterdir())) == (1, before)


def test_chat_as_json(tmp_path, capsys):
    (log := tmp_path / "log.html").write_text(LOG_HTML, encoding="utf-8")
    main(["chat", str(log), "--json"])
    speakers = {
        "Ilvara": {"actions": 6, "long_actions": 4, "dice": [3]},
        "Dorrek": {"actions": 6, "long_actions": 1, "dice": []},
    }
    assert json.loads(capsys.readouterr().out) == {"truncated": False, "speakers": speakers}


def test_a_console_that_cannot_show_a_name_gets_a_question_mark(tmp_path, monkeypatch):
    (log := tmp_path / "log.txt").write_text("21:00 Niccolò: sale.", encoding="utf-8")
    monkeypatch.setattr(sys, "stdout", console := io.TextIOWrapper(io.BytesIO(), "ascii", write_through=True))
    assert main(["chat", str(log), "--lang", "en"]) == 0
    assert console.buffer.getvalue().startswith(b"Niccol?: 1 action")
