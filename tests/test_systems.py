"""What differs between Windows, macOS and Linux."""

import importlib.util
import sqlite3
import sys
import tomllib
from contextlib import closing
from pathlib import Path, PurePosixPath, PureWindowsPath

import pytest

from fato_desk import paths
from fato_desk.exchange import files
from fato_desk.rules.refusal import Cause, Refusal
from fato_desk.store import backups, database, file
from fato_desk.ui.shell.welcome import known_campaigns

ROOT = Path(__file__).parents[1]
on_windows = pytest.mark.skipif(sys.platform != "win32", reason="only Windows does this")


@pytest.mark.parametrize(
    ("path", "uri"),
    [
        (PureWindowsPath(r"\\nas\giochi\a b.fato"), "file:////nas/giochi/a%20b.fato"),
        (PureWindowsPath(r"C:\a#1.fato"), "file:///C:/a%231.fato"),
        (PurePosixPath("/home/a?.fato"), "file:///home/a%3F.fato"),
    ],
)
def test_a_uri_for_sqlite_never_has_a_host(path, uri):
    assert database.uri_of(path) == uri


@on_windows
def test_a_campaign_on_a_network_path_opens(tmp_path):
    share = Path(rf"\\localhost\{tmp_path.drive[0]}$", *tmp_path.parts[1:])
    if not share.is_dir():
        pytest.skip("this computer does not share its drive with itself")
    file.create(share / "far.fato")
    with closing(file.CampaignFile(share / "far.fato", str)) as opened:
        assert opened.campaign.roster() == []


@on_windows
def test_a_file_that_another_program_has_open_is_said_to_be_in_use(tmp_path):
    (path := tmp_path / "party.xlsx").write_bytes(b"old")
    with path.open(), pytest.raises(Refusal) as refused:
        files.write_bytes(path, b"new")
    assert (refused.value.code, path.read_bytes()) == (Cause.FILE_IN_USE, b"old")


def test_on_windows_campaigns_stay_out_of_app_data():
    assert paths.data_folder("win32") == Path.home() / "Fato Desk"


def test_campaigns_and_backups_left_in_app_data_are_still_listed(tmp_path):
    campaign = tmp_path / "app data" / "campaigns" / "old.fato"
    backup = tmp_path / "app data" / "backups" / paths.own_name(campaign) / "20260101-210000-000000_a1.fato"
    for each in (campaign, backup):
        each.parent.mkdir(parents=True)
        file.create(each)
    assert known_campaigns([]) == [campaign.resolve()]
    assert [each.path for each in backups.listed(campaign)] == [backup]


@pytest.fixture
def bootstrap():
    recipe = importlib.util.spec_from_file_location("bootstrap", ROOT / "packaging" / "bootstrap.py")
    recipe.loader.exec_module(module := importlib.util.module_from_spec(recipe))
    return module


def test_set_up_drops_the_pins_on_an_old_system_and_names_one_that_is_too_old(bootstrap):
    systems = [("macOS", "14"), ("macOS", "13.7.1"), ("glibc", "2.34"), ("glibc", "2.31"), ("", "")]
    assert [bootstrap.suits_the_pins(*each) for each in systems] == [True, False, True, False, True]
    with pytest.raises(SystemExit, match=r"needs macOS 12\.0 or newer.*has 11\.7"):
        bootstrap.suits_the_pins("macOS", "11.7")


def test_set_up_tells_a_missing_wheel_from_a_missing_network(bootstrap):
    no_wheel = "ERROR: No matching distribution found for numpy>=2"
    assert "no ready-made numpy for Python" in bootstrap.cause_of(no_wheel)
    assert "network" in bootstrap.cause_of(f"WARNING: Retrying after connection broken\n{no_wheel}")


@pytest.mark.parametrize(
    ("statement", "cause"),
    [
        ("SELECT * FROM steps", Cause.FILE_DAMAGED),
        ("SELECT a_function_of_the_future()", Cause.SQLITE_LACKS),
        ("SYNTAX OF THE FUTURE", Cause.SQLITE_LACKS),
    ],
)
def test_what_sqlite_cannot_do_is_not_blamed_on_the_file(statement, cause):
    with (
        pytest.raises(Refusal) as refused,
        database.named_failures(Path("a.fato")),
        closing(sqlite3.connect(":memory:")) as empty,
    ):
        empty.execute(statement)
    assert refused.value.code is cause


def test_the_declared_bounds_are_the_oldest_versions_that_the_tests_are_run_on():
    def version(requirement):
        name, _sign, number = requirement.replace(">", "=").replace("_", "-").partition("==")
        return name, [*number.split("."), "0", "0"][:3]

    declared = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"]
    tried = (ROOT / "packaging" / "oldest.txt").read_text("utf-8").splitlines()[1:]
    assert list(map(version, declared)) == list(map(version, tried))
