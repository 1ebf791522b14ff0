"""The one door between the widgets and the campaign."""

import logging
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QObject, Signal

from fato_desk import paths
from fato_desk.campaign.model.draft import Draft, Step, fair_die
from fato_desk.campaign.model.events import Entry
from fato_desk.campaign.model.records import PeEntry
from fato_desk.campaign.roster import pe_reports
from fato_desk.campaign.secrets import untold
from fato_desk.campaign.story import posts
from fato_desk.campaign.story.addresses import EVERYONE, Address
from fato_desk.rules.character import Character
from fato_desk.rules.dice import Roller
from fato_desk.rules.refusal import Cause, Refusal, Rule
from fato_desk.settings import Settings
from fato_desk.store.file import CampaignFile
from fato_desk.store.journal import Journal
from fato_desk.ui.background import Job
from fato_desk.ui.destinations import Destination, page_of
from fato_desk.ui.outbox import Outbox, PostPart
from fato_desk.ui.typed_text import TypedText, finish_typing
from fato_desk.wording import chat, pasting
from fato_desk.wording.audience import Audience, warning_of
from fato_desk.wording.chat import ChatText, note_for_gestione
from fato_desk.wording.language import _, speaking

log = logging.getLogger(__name__)

T = TypeVar("T")
Operation = Callable[[Draft], None]
Then = Callable[[Step], object]
_ANY_REQUEST = object()


class Desk(QObject):
    changed = Signal(object)  # the Step, once it is on disk
    travelled = Signal(object)  # the Step just undone or redone, after `changed`
    refused = Signal(object, object)  # the Refusal, and what overrules it, if anything may
    question_dropped = Signal()  # what `may_go_out` asked about is gone
    unsaved = Signal(object)  # the Refusal of a commit that failed
    said = Signal(str)  # it fades
    informed = Signal(str)  # it stays until the next step, with no alarm
    warned = Signal(str)
    what_ifs_changed = Signal()
    back_asked = Signal()  # to the page before this one
    sent = Signal(object, object)  # a Destination, and a Step to show there, if any

    def __init__(self, file: CampaignFile, settings: Settings, *, throwaway: bool = False) -> None:
        super().__init__()
        self._file = file
        self.campaign = file.campaign
        self.settings = settings
        self.is_throwaway = throwaway
        self.typed = TypedText(self, None if throwaway else paths.typed_text_file(file.path))
        self.roller: Roller = fair_die
        self.weigh_current_state = False  # or else prep assumes a rested party
        self.job = Job(self)  # reading a file; the workspace shows its progress
        self.job.refused.connect(self.refuse)
        self.outbox = Outbox(self, self.typed)
        self.outbox.copied.connect(self._say_copied)
        self._readers: tuple[str, ...] = ()  # the PGs of the whisper that is being copied
        self._asked_about: object = None  # what `may_go_out` has stopped, while its warning shows
        self.failed_commits = 0
        self.is_closed = False

    @property
    def path(self) -> Path:
        return self._file.path

    @property
    def journal(self) -> Journal:
        return self._file.journal

    @property
    def to_undo(self) -> Step | None:
        return self._file.to_undo

    @property
    def to_redo(self) -> Step | None:
        return self._file.to_redo

    def close(self) -> None:
        self.is_closed = True  # fields still finish their editing as the window goes
        self.job.stop()
        self.typed.save()
        self.typed.file = None

    def go_to(self, destination: Destination, step: Step | None = None) -> None:
        self.sent.emit(destination, step)

    def show(self, id: str) -> None:
        self.go_to(page_of(self.campaign, id))

    def run(self, operation: Operation, then: Then | None = None, *, overrule: bool = False) -> bool:
        """`then` follows a success, also one that comes later through an overruling."""
        finish_typing()
        return self.run_alone(operation, then, overrule=overrule)

    def run_alone(self, operation: Operation, then: Then | None = None, *, overrule: bool = False) -> bool:
        """For the fields themselves."""
        if self.is_closed:
            return False
        try:
            draft = Draft(self.campaign, self.roller)
            operation(draft)
            step = draft.step(overrule=overrule)
        except Refusal as refusal:
            allowed = isinstance(refusal.code, Rule)
            self.refused.emit(
                refusal, (lambda: self.run(operation, then, overrule=True)) if allowed else None
            )
            return False
        stored = self._store(lambda: self._file.commit(step))
        if stored is not None and then:
            then(stored)
        return stored is not None

    def _store(self, write: Callable[[], Step | None]) -> Step | None:
        try:
            step = write()
        except Refusal as refusal:
            log.error("Not saved: %s", refusal)
            self.failed_commits += 1
            self.unsaved.emit(refusal)
            return None
        if step and (step.changes or step.entries):
            self.changed.emit(step)
        return step

    def travel(self, *, back: bool) -> None:
        failed_before = self.failed_commits
        finish_typing()
        travel = self._file.undo if back else self._file.redo
        if self.failed_commits == failed_before and (step := self._store(travel)):
            self.travelled.emit(step)

    def attempt(self, action: Callable[[], object]) -> None:
        """For what may be refused but is no step."""
        try:
            action()
        except Refusal as refusal:
            self.refuse(refusal)

    def refuse(self, refusal: Refusal) -> None:
        self.refused.emit(refusal, None)

    def may_go_out(self, request: object, doubt: Refusal | None, try_again: Callable[[], object]) -> bool:
        """Say whether a text may go to the players. If there is a doubt, warn of it and say no.

        While the warning shows, an equal `request` passes, and "Do it anyway" lets `try_again` pass.
        """
        if doubt is None or self._asked_about in ((request, doubt.facts), (_ANY_REQUEST, doubt.facts)):
            return True

        def go_ahead() -> None:
            self._asked_about = _ANY_REQUEST, doubt.facts  # the text may have been edited meanwhile
            try_again()
            self.forget_question()

        self.refused.emit(doubt, go_ahead)
        self._asked_about = request, doubt.facts
        return False

    def forget_question(self) -> None:
        self._asked_about = None

    def latest(self) -> list[Entry]:
        """Return the last few entries of the giocata under way, newest first."""
        return self._file.latest.newest_first(self.campaign.live_id)

    def since_last_post(self) -> list[Entry]:
        return self._file.latest.since_last_post(self.campaign.live_id)

    def for_chat(self, compose: Callable[[], T]) -> T:
        with speaking(self.settings.chat_language):
            return compose()

    def audience(self) -> Audience:
        """Between two giocate, the players of the one last played: its secrets are still secrets."""
        giocata = self.campaign.live_id
        with suppress(Refusal):  # a lost file is reported by whatever shows its journal
            giocata = giocata or self.journal.last_giocata()
        return Audience(self.campaign, giocata)

    def parts_of(self, text: str, address: Address = EVERYONE, *, as_master: bool = True) -> list[str]:
        """Return the lines that the chat will get. A whisper is sent to each of its PGs in turn."""
        settings, people = self.settings, self.campaign.existing(Character, address.people)
        prefix, limit = (settings.chat_prefix, settings.longest_post) if as_master else ("", 0)
        limit = limit and max(limit, pasting.SHORTEST_LIMIT)
        if address.to:
            return [part for each in people for part in pasting.parts_of(text, prefix, each.name, limit)]
        if address.voice and people and text:
            name = self.campaign.disguise(address.voice).cover or people[0].name
            if settings.png_command:
                return pasting.parts_of(text, pasting.png_prefix(name), limit=limit)
            text = pasting.spoken_by(name, text)
        return pasting.parts_of(text, prefix, limit=limit)

    def copy_for_chat(
        self, compose: Callable[[], str], address: Address = EVERYONE, *, as_master: bool = True
    ) -> None:
        def copy() -> None:
            if not (parts := self.parts_of(self.for_chat(compose), address, as_master=as_master)):
                raise Refusal(Cause.NO_TEXT)
            self._readers = address.to
            self.outbox.send(parts)

        self.attempt(copy)

    def copy_for_gestione(self, entries: Sequence[PeEntry]) -> None:
        for report in pe_reports.of_entries(self.campaign, entries):
            self.copy_for_chat(partial(note_for_gestione, self.campaign, report), as_master=False)

    def _say_copied(self, part: PostPart) -> None:
        of_several = _("Part {n} of {count} copied: {line}", n=part.number, count=part.out_of, line=part.text)
        self.said.emit(of_several if part.out_of > 1 else _("Copied: {line}", line=part.text))
        if warning := self.audience().warning_about(part.text, readers=self._readers):
            self.warned.emit(_("It is copied.") + " " + warning)

    def tell_entries(self, entries: Sequence[Entry]) -> None:
        """Copy their line. A correction of what the players were never told does not say that it is one."""

        def compose() -> ChatText:
            waiting = {each.id: each for each in posts.still_to_tell(self.campaign, self.since_last_post())}
            worded = [waiting.get(each.id, each) for each in entries]
            return chat.line(self.campaign, worded, dice=self.settings.dice_in_lines)

        self.tell_line(compose, entries)

    def tell_line(self, compose: Callable[[], ChatText], tells: Sequence[Entry] = ()) -> None:
        """Copy it, and count those entries as told. If it gives a secret away, the Fato is asked first."""

        def tell() -> None:
            text, giveaways = self.for_chat(compose)
            is_unticked = any(
                untold.is_secret(self.campaign, each) and not each.event.secret for each in tells
            )
            unticked = _("You unticked its line, to keep it from the players.") if is_unticked else ""
            warning = f"{unticked} {warning_of(giveaways)}".strip()
            doubt = Refusal(Cause.GIVES_AWAY, warning=warning) if warning else None
            if self.may_go_out(text, doubt, lambda: self.tell_line(compose, tells)):
                self.run(lambda draft: posts.post_line(draft, pasting.pasteable(text), tells, giveaways))
                self.copy_for_chat(lambda: text)

        self.attempt(tell)
