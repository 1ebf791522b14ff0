"""Brings the chat to the table, from the clipboard or from a saved log."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from fato_desk.campaign.model.draft import Draft, Step
from fato_desk.campaign.model.events import Saying
from fato_desk.campaign.model.records import ChatName
from fato_desk.exchange.chat import chat_log, table_paste
from fato_desk.exchange.chat.chat_html import is_html
from fato_desk.exchange.chat.chat_lines import TIMED
from fato_desk.exchange.chat.chat_log import Log
from fato_desk.exchange.files import read_bytes
from fato_desk.rules.refusal import Refusal
from fato_desk.ui.desk import Desk
from fato_desk.ui.widgets.copied import copied_chat
from fato_desk.wording import chat_posts as words
from fato_desk.wording.exchange import cut_short
from fato_desk.wording.language import _

_READ_AT_ONCE = 200_000  # characters; more would hold the window up


def _known_names(desk: Desk) -> list[str]:
    campaign = desk.campaign
    covers = (each.cover for each in campaign.disguises(campaign.live_id) if each.cover)
    named = (each.id for each in campaign.all(ChatName))
    return [*(each.name for each in campaign.present()), *covers, *named]


def _take(desk: Desk, then: Callable[[], None], log: Log, *, is_a_file: bool = False) -> None:
    report: list[table_paste.PasteResult] = []

    def take(draft: Draft) -> None:
        clocks = {each.time for each in log.lines}
        latest = desk.journal.around_a_paste(clocks, of_any_day=is_a_file or not draft.live)
        report.append(table_paste.take(draft, log, latest, starts_afresh=is_a_file))

    def taken(_step: Step) -> None:
        then()
        if log.truncated:
            desk.warned.emit(f"{words.pasted(*report[-1])} {cut_short()}")
        else:
            desk.said.emit(words.pasted(*report[-1]))

    desk.run(take, taken)


def is_chat_copied() -> bool:
    lines = (text := copied_chat())[:10_000].splitlines()
    return is_html(text) or any(TIMED.match(each) or chat_log.TO_THE_FATO.match(each) for each in lines)


def are_players_lines_copied() -> bool:
    """Prose may open with an hour too, so a line must also have a position or dice, or be a whisper."""
    if not is_chat_copied():
        return False
    try:
        log = chat_log.read_text(copied_chat()[:_READ_AT_ONCE], "", [], is_pasted=True)
    except Refusal:
        return False
    return any(said.place or said.faces or said.kind is Saying.WHISPER for said in log.said)


def paste(desk: Desk, then: Callable[[], None]) -> None:
    text = copied_chat()
    read = partial(chat_log.read_text, text, _("The clipboard"), _known_names(desk), is_pasted=True)
    if len(text) <= _READ_AT_ONCE:
        desk.attempt(lambda: _take(desk, then, read()))
    else:
        desk.job.start(read, partial(_take, desk, then))


def open_log(desk: Desk, path: Path, then: Callable[[], None]) -> None:
    names = _known_names(desk)
    desk.job.start(
        lambda: chat_log.read_file(read_bytes(path), path.name, names),
        partial(_take, desk, then, is_a_file=True),
    )
