"""No confirmed action is lost, whatever happens to the open file."""

import os
import shutil
import sqlite3
from contextlib import closing

import pytest

from fato_desk import formats, paths
from fato_desk.campaign.roster import characters
from fato_desk.settings import Settings
from fato_desk.store import backups
from fato_desk.ui.shell import window
from tests.game import Game, deletes_an_open_file
from tests.store.test_accidents import spoil_a_page_in_silence
from tests.ui.fato import settle

pytestmark = deletes_an_open_file


@pytest.fixture
def path(game):
    game.file.close()
    return game.file.path


def replace_by_theirs(path):
    """Returns what a sync client does later on."""
    shutil.copy(path, theirs := path.with_name("theirs.fato"))
    with closing((other := Game(theirs)).file):
        other.hurt("ilvara", 1)
    return lambda: theirs.replace(path)


def levels(fato):
    return fato.vitalita("Dorrek"), fato.vitalita("Ilvara")


OURS, THEIRS = ("11 / 18", "16 / 16"), ("18 / 18", "15 / 16")


@pytest.mark.parametrize(
    ("choice", "then"), [("Carry on with ours", OURS), ("Load theirs", THEIRS), (None, THEIRS)]
)
def test_a_replaced_file_is_noticed_and_either_version_can_go_on(fato, path, qtbot, choice, then):
    sync = replace_by_theirs(path)
    fato.launch(path)
    fato.damage(7)
    sync()
    qtbot.waitUntil(fato.space.banner.isVisible, timeout=60_000)
    assert ("Nothing is lost" in fato.space.banner.text.text(), fato.space.bar.saved.text()) == (
        True,
        "Not saved",
    )
    if choice:
        fato.click(choice)
    else:
        fato.open_campaign(path)
    assert (levels(fato), fato.space.banner.isVisible(), fato.space.bar.saved.text()) == (
        then,
        False,
        "Saved",
    )
    fato.restart()
    assert (levels(fato), fato.space.banner.isVisible()) == (then, False)
    assert backups.Kind.RESCUE in [each.kind for each in backups.listed(path)]


def test_a_loss_just_before_quitting_is_rescued_said_and_offered_again(fato, path):
    sync = replace_by_theirs(path)
    fato.launch(path)
    fato.damage(7)
    sync()
    assert not fato.window.close()
    assert "rescue" in fato.space.banner.text.text()
    fato.restart()
    assert levels(fato) == THEIRS
    fato.click("Carry on with ours")
    assert levels(fato) == OURS
    fato.undo()
    assert levels(fato) == ("18 / 18", "16 / 16")


def test_a_file_deleted_as_the_system_ends_the_app_comes_back_from_its_rescue(fato, path):
    fato.launch(path)
    fato.damage(7)
    path.unlink()
    fato.window.close_at_once()
    fato.restart()
    fato.click(fato.window.centralWidget().rescue)
    assert levels(fato) == OURS


def test_when_its_folder_has_gone_the_campaign_carries_on_among_ours(fato, tmp_path):
    Game.with_party(path := tmp_path / "stick" / "game.fato").file.close()
    fato.launch(path)
    fato.damage(7)
    shutil.rmtree(path.parent)
    fato.damage(1)
    fato.click("Carry on with ours")
    assert (levels(fato), fato.space.desk.path.parent) == (OURS, paths.campaigns_folder())


def test_damage_found_in_play_closes_nothing_and_keeps_the_last_actions(fato, path, qtbot, monkeypatch):
    backups.make(path)
    monkeypatch.setattr(window, "CHECKED_ON_OPENING", 0)
    fato.launch(path)
    fato.damage(7)
    spoil_a_page_in_silence(path, "mentions")
    fato.window.opened.backups.timer.start(0)
    qtbot.waitUntil(fato.space.banner.isVisible, timeout=60_000)
    assert fato.space.banner.text.text().startswith("game.fato is damaged")
    fato.click("Carry on with ours")
    fato.escape()
    fato.damage(1)
    assert (fato.vitalita("Dorrek"), fato.space.banner.isVisible()) == ("10 / 18", False)


def test_a_copy_takes_over_from_a_file_cut_short_with_what_was_being_typed(fato, path, tmp_path):
    fato.launch(path)
    fato.damage(7)
    fato.open_sheet()
    os.truncate(path, 9000)
    fato.fill(fato.page.sheet.form.fields["notes"], "da non perdere")
    fato.open_page("table")
    with fato.choosing(tmp_path / "copy.fato"):
        fato.click("Save a copy…")
    fato.restart()
    assert (fato.space.desk.path.name, levels(fato), fato.campaign.note("dorrek")) == (
        "copy.fato",
        OURS,
        "da non perdere",
    )


def test_a_backup_that_fails_on_quitting_is_said(fato, path):
    paths.backups_folder().parent.mkdir(exist_ok=True)
    paths.backups_folder().write_text("in the way")
    fato.launch(path)
    assert not fato.window.close()
    assert fato.notice.startswith("No backup could be made.")
    fato.window.close_at_once()
    fato.restart()
    assert fato.notice.startswith("When you last quit: No backup could be made.")
    paths.backups_folder().unlink()


@pytest.mark.parametrize("impossible", ["a\0b.fato", "x" * 5000, ""])
def test_an_impossible_recent_path_is_passed_over(fato, path, impossible):
    Settings(recent=[impossible, str(path)]).save()
    fato.launch()
    assert fato.space.desk.path == path


def test_theirs_is_offered_when_it_arrives_after_ours_was_deleted(fato, path):
    sync = replace_by_theirs(path)
    fato.launch(path)
    path.unlink()
    fato.window.opened.guard.look()
    sync()
    fato.window.opened.guard.look()
    settle()
    fato.click("Load theirs")
    assert levels(fato) == THEIRS


def test_if_theirs_cannot_be_opened_ours_is_still_on_offer(fato, path):
    sync = replace_by_theirs(path)
    with closing(sqlite3.connect(path.with_name("theirs.fato"))) as theirs:
        theirs.execute(f"PRAGMA user_version = {formats.FORMAT + 1}")
    fato.launch(path)
    fato.damage(7)
    sync()
    fato.window.opened.guard.look()
    fato.click("Load theirs")
    fato.click(fato.window.centralWidget().rescue)
    assert levels(fato) == OURS


@pytest.mark.parametrize("is_deleted", [False, True])
def test_a_post_typed_after_the_loss_is_in_ours_after_a_restart(fato, path, is_deleted):
    sync = replace_by_theirs(path)
    fato.launch(path)
    fato.damage(7)
    path.unlink() if is_deleted else sync()
    fato.write_esito("Piove.")
    fato.window.close_at_once()
    fato.restart()
    fato.click(fato.window.centralWidget().rescue if is_deleted else "Carry on with ours")
    assert (levels(fato), fato.esito_text) == (OURS, "Piove.")


def test_notes_typed_over_ours_do_not_replace_theirs(fato, path):
    shutil.copy(path, theirs := path.with_name("theirs.fato"))
    with closing((other := Game(theirs)).file):
        other.do(characters.write_notes, "dorrek", "le loro")
    fato.launch(path)
    fato.open_sheet()
    theirs.replace(path)
    fato.fill(fato.page.sheet.form.fields["notes"], "le mie")
    fato.window.opened.guard.look()
    fato.click("Load theirs")
    fato.open_page("table")
    assert fato.campaign.note("dorrek") == "le loro\n\nle mie"
