import json
import shlex
import subprocess
import sys

import pytest

from fato_desk import demo
from fato_desk.campaign.model.quest_records import Cast, Quest, Scene
from fato_desk.campaign.quests import prep
from fato_desk.campaign.roster import characters
from fato_desk.cli import main
from fato_desk.forecast import fight, lineup
from tests.forecast.test_fights import FOE, TWO


@pytest.fixture
def path(game):
    for each in (*TWO, FOE):
        game.do(characters.create, each)
    game.hurt("a", 9)
    return game.file.path


@pytest.mark.parametrize(
    ("more", "win"), [("", 0.7227), ("--actions botta", 0.8821), ("--foes-first", 0.5808)]
)
def test_a_fight_as_json_starts_rested_and_changes_no_file(path, capsys, more, win):
    before = path.read_bytes()
    assert main(["forecast", str(path), *shlex.split(f"--party a B --foes foe foe --json {more}")]) == 0
    answer = json.loads(capsys.readouterr().out)
    assert list(answer) == [
        "runs",
        "win",
        "loss",
        "undecided",
        "anyone_down",
        "anyone_dead",
        "turni",
        "down",
        "range",
    ]
    assert (answer["runs"], answer["win"], list(answer["down"])) == (
        20_000,
        pytest.approx(win, abs=0.012),
        ["a", "b"],
    )
    assert path.read_bytes() == before


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--party a Nessuno --foes foe", "Nessuno"),
        ("--party Ilvara --foes foe", "damage formula, such as 1d6+1, for Ilvara"),
        ("--party a --foes foe --actions Volo", "Volo"),
        ("--party a --foes" + " foe" * 60, "60 combatants"),
        ("--party a --foes foe --runs 1000001", "1000000"),
        ("--quest Nulla", "Nulla"),
        ("--party a b --foes foe --any 3", "How many of them come"),
    ],
)
def test_a_refusal_is_one_line_that_names_the_cause(path, capsys, arguments, cause):
    assert main(["forecast", str(path), *arguments.split(), "--lang", "en"]) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert cause in line


def test_a_quest_is_forecast_without_qt_and_a_seed_repeats_it(tmp_path):
    demo.build(path := tmp_path / "demo.fato")
    code = (
        "import sys; from fato_desk.cli import main; main(sys.argv[1:]); assert 'PySide6' not in sys.modules"
    )
    arguments = [path, "--quest", "The wolves' pass (example)", "--runs", "3000", "--json", "--seed"]
    first, again, other = (
        json.loads(subprocess.check_output([sys.executable, "-c", code, "forecast", *arguments, seed]))
        for seed in "778"
    )
    assert first == again != other
    assert (first["runs"], first["reached"]["The ford"]) == (3000, 1)
    assert first["reached"]["The cliff"] + first["reached"]["The road"] == pytest.approx(1)


def test_any_draws_from_the_party_and_usual_gives_the_windows_figure_within_its_range(path, capsys, game):
    def answer(more):
        assert main(["forecast", str(path), *shlex.split(f"--foes foe foe --json {more}")]) == 0
        return json.loads(capsys.readouterr().out)

    alone = [answer(f"--party {each}")["win"] for each in "ab"]
    assert answer("--party a b --any 1")["win"] == pytest.approx(sum(alone) / 2, abs=0.01)
    game.do(prep.add, Quest("q", "Q", party=("a", "b")))
    game.do(prep.add, scene := Scene("s", "S", "q", (Cast("foe", 2),)))
    usual, shown = answer("--party a b --usual"), lineup.along_the_quest(game.campaign, scene, current=False)
    assert usual["anyone_down"] == float(fight.estimate(shown).anyone_down)
    assert usual["range"]["least"] < usual["anyone_down"] < usual["range"]["most"]
