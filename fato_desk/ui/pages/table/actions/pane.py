"""The players' posts that are not answered yet, each with its dice and the use that is proposed for them."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, Signal
from PySide6.QtGui import QCursor
from PySide6.QtWidgets import QWidget

from fato_desk.campaign.model import links
from fato_desk.campaign.model.draft import Step
from fato_desk.campaign.model.events import Saying
from fato_desk.campaign.model.records import ChatPost, Giocata
from fato_desk.campaign.story import chat_dice, chat_posts, memos
from fato_desk.campaign.story.addresses import Address
from fato_desk.campaign.story.chat_dice import PastedDice
from fato_desk.rules.character import Character, Role
from fato_desk.rules.names import fold
from fato_desk.ui.desk import Operation
from fato_desk.ui.destinations import ToTable
from fato_desk.ui.look import theme
from fato_desk.ui.pages.table.actions import speakers
from fato_desk.ui.widgets.buttons import Button, MenuItem, Run, command, pop_menu
from fato_desk.ui.widgets.layout import boxed, column, row
from fato_desk.ui.widgets.linked_text import LinkedText, sentences_of
from fato_desk.ui.widgets.page import Page
from fato_desk.wording import chat_posts as words
from fato_desk.wording.exchange import doubtful_one
from fato_desk.wording.journal import said_in_chat
from fato_desk.wording.language import _

_MOST_SHOWN = 60  # lines, the latest
_FOLDED_TO = 280  # characters
_INDENT = 10
_HOLD_DICE = (Saying.ACTION, Saying.PNG_ACTION, Saying.DICE)


def _speaker(post: ChatPost) -> str:
    return post.character or fold(post.said.speaker)


class ActionsPane(QWidget):
    arrived = Signal()  # something was pasted
    rolled = Signal(object)  # the Step that entered dice
    sent_to_panel = Signal(object)  # PastedDice, whose roll the Fato is to set up
    whisper_wanted = Signal(object)  # an Address

    def __init__(self, page: Page, selection: Callable[[], list[str]], paste_party: Run) -> None:
        super().__init__()
        self._paste_party = paste_party
        self._page, self._desk, self._campaign, self._selection = page, page.desk, page.campaign, selection
        self._open: list[ChatPost] = []
        self._of_strangers: list[ChatPost] = []
        self._unfolded: set[str] = set()
        self._starts: dict[str, int] = {}  # where each post that has been shown begins in the text
        self._shows_all, self._shown = False, object()
        self.dice: list[PastedDice] = []
        self.text = LinkedText(_("The players' posts"))
        self.text.sentence_tip = _("Click to keep this sentence as a note, for you alone")
        self.paste = command(page, _("Paste the chat"), "Ctrl+V", self._paste)
        self._use_all = command(page, _("Use the pasted dice as proposed"), "Shift+U", self._enter_all)
        self._open_log = command(page, _("Open a saved log…"), "", self._ask_for_log)
        self._count = command(page, _("Count the actions, or record a training…"), "", self._show_counts)
        self.use_all = Button(_("Use the dice"), self._use_all.trigger, "primary", _("Enter"))
        self.use_all.setToolTip(self._use_all.text())
        self._paste_button = Button.of(self.paste)
        self.tools = boxed(row(None, self.use_all, self._paste_button, gap=4))
        self.use_all.hide()
        self.setLayout(column(self.text))

    def menu(self) -> list[MenuItem]:
        return [self.paste, self._use_all, self._open_log, self._count]

    def _paste(self) -> None:
        from fato_desk.ui.pages.table.actions import reading

        if self._campaign.roster() or reading.is_chat_copied():
            reading.paste(self._desk, self.arrived.emit)
        else:
            self._paste_party()

    def _ask_for_log(self) -> None:
        from fato_desk.ui.widgets.files import ask_to_open

        if path := ask_to_open(self._page, _("Open a saved log…"), "*.html *.htm *.mhtml *.mht *.txt *.log"):
            self.open_log(path)

    def open_log(self, path: Path) -> None:
        from fato_desk.ui.pages.table.actions import reading

        reading.open_log(self._desk, path, self.arrived.emit)

    def _show_counts(self) -> None:
        from fato_desk.ui.pages.table.actions.counts import CountsForm

        CountsForm(self._page)

    def follow(self, step: Step | None) -> None:
        if step is None or step.touches(ChatPost, Giocata):
            self._open = chat_posts.still_open(self._campaign)
            self._of_strangers = chat_posts.of_strangers(self._campaign)

    @property
    def open_posts(self) -> Sequence[ChatPost]:
        return self._open

    def unanswered(self) -> list[ChatPost]:
        return [each for each in self._open if not chat_posts.is_answered(self._campaign, each)]

    def count(self) -> int:
        """Dice count only where their speaker has written nothing."""
        unanswered = self.unanswered()
        posters = {each.said.speaker for each in unanswered if each.said.kind is not Saying.DICE}
        rollers = {each.said.speaker for each in unanswered if each.has_unused_dice}
        return sum(each.said.kind is not Saying.DICE for each in unanswered) + len(rollers - posters)

    def _propose(self) -> None:
        rollers = dict.fromkeys(each.character for each in self._open if each.has_unused_dice)
        self.dice = [
            dice
            for each in filter(None, rollers)
            for dice in chat_dice.proposals(self._campaign, each, self._open)
        ]

    def _enter_all(self) -> None:
        self._propose()
        if sure := [each for each in self.dice if each.is_sure]:
            self._desk.run(partial(chat_dice.enter_all, proposed=sure), self.rolled.emit)
        else:
            self._desk.said.emit(_("No pasted dice have a use to take as it is."))

    def _take(self, dice: PastedDice) -> None:
        if dice.fits:
            self._desk.run(partial(chat_dice.enter, dice=dice), self.rolled.emit)
        else:
            self.sent_to_panel.emit(dice)

    def _doing(self, operation: Operation) -> Run:
        return partial(self._desk.run, operation, self._page.announce)

    def _pop(self, items: Sequence[MenuItem]) -> None:
        at = (
            QCursor.pos()
            if self.text.underMouse()
            else self.text.mapToGlobal(self.text.cursorRect().bottomLeft())
        )
        pop_menu(self, items, at, lit=not self.text.underMouse())

    def _offer_uses(self, dice: PastedDice) -> None:
        first, campaign = dice.posts[0], self._campaign
        is_seated = first.character in campaign.at_table()
        uses = chat_dice.options(campaign, first.character or "") if is_seated else []
        self._pop(
            [
                *(
                    (words.proposal(campaign, other := dice._replace(use=use)), partial(self._take, other))
                    for use in [each for each in uses if each.needed == len(dice.faces)] or uses
                ),
                *(
                    [
                        (
                            _("Another roll, set up in the panel…"),
                            partial(self.sent_to_panel.emit, dice._replace(use=None)),
                        )
                    ]
                    if is_seated
                    else []
                ),
                None,
                (_("Whose line is it?"), speakers.whose_line(self._page, first)),
                (
                    _("Ignore these dice"),
                    self._doing(partial(chat_posts.set_aside, ids=[each.id for each in dice.posts])),
                ),
            ]
        )

    def _offer_more(self, post: ChatPost) -> None:
        character = self._campaign.find(Character, post.character)
        can_be_whispered = (
            character and character.role is Role.PG and character.id in self._campaign.at_table()
        )
        whisper = partial(self.whisper_wanted.emit, Address((post.character or "",)))
        self._pop(
            [
                (_("It needs no answer"), self._doing(partial(chat_posts.set_aside, ids=[post.id]))),
                *([(_("Answer in a whisper"), whisper)] if can_be_whispered else []),
                (_("Keep it as a note"), self._noting(post, post.said.text)),
                (_("Whose line is it?"), speakers.whose_line(self._page, post)),
            ]
        )

    def _noting(self, post: ChatPost, text: str) -> Run:
        return self._doing(partial(memos.add, text=f"{post.said.speaker}: {text}".removeprefix(": ")))

    def _going_to(self, id: str) -> Run:
        is_seated = id in self._campaign.at_table()
        return partial(self._desk.go_to, ToTable(id)) if is_seated else partial(self._desk.show, id)

    def _write_heading(self, post: ChatPost) -> None:
        text, colours, said = self.text, theme.now, post.said
        character = self._campaign.find(Character, post.character)
        text.paragraph(above=9)
        ink = colours.secret if said.kind is Saying.WHISPER else colours.text
        text.write(
            character.name if character else said.speaker or "?",
            ink,
            bold=True,
            run=self._going_to(character.id) if character else None,
        )
        text.write(f"  {words.about(said)}  ", colours.muted, size=theme.SMALL)
        if said.kind is not Saying.DICE:
            text.write(_("more") + " ▾", colours.faint, size=theme.SMALL, run=partial(self._offer_more, post))

    def _write_words(self, post: ChatPost) -> None:
        text, whole, is_unfolded = self.text, post.said.text, post.id in self._unfolded
        sentences = sentences_of(whole if is_unfolded else whole[: 2 * _FOLDED_TO])
        shown = [each for each in sentences if is_unfolded or each.start() < _FOLDED_TO]
        end = shown[-1].end() if shown else 0
        names, written = links.find(self._campaign, whole[:end], post.giocata, post.written), 0
        text.paragraph(indent=_INDENT)
        for sentence in shown:
            with text.sentence(self._noting(post, sentence[0])):
                for name in (each for each in names if sentence.start() <= each.start < sentence.end()):
                    text.write(whole[written : name.start])
                    text.write(whole[name.start : name.end], theme.now.accent, run=self._going_to(name.id))
                    written = name.end
                text.write(whole[written : sentence.end() + 1])
                written = max(written, sentence.end() + 1)
        if end < len(whole):
            text.write(" " + _("all of it") + " ›", theme.now.accent, run=partial(self._unfold, post.id))

    def _unfold(self, id: str) -> None:
        self._unfolded.add(id)
        self.refresh()

    def _write_dice(self, post: ChatPost) -> None:
        text, colours = self.text, theme.now
        unproposed = PastedDice((post,)) if post.has_unused_dice and post.character else None
        dice = next((each for each in self.dice if post in each.posts), unproposed)
        if dice and post is not dice.posts[0]:
            return
        text.paragraph(above=4, indent=_INDENT)
        if dice is None:
            text.write(
                f"{said_in_chat(post.said)}  {words.why_not_proposed(post)}",
                colours.muted,
                size=theme.BODY - 1,
            )
            return
        proposal = f"{' '.join(map(str, dice.faces))} · {words.proposal(self._campaign, dice)}"
        is_seated = post.character in self._campaign.at_table()
        text.button(
            proposal, partial(self._take if is_seated else self._offer_uses, dice), is_proposed=dice.is_sure
        )
        text.write(_("change") + " ▾", colours.muted, size=theme.SMALL, run=partial(self._offer_uses, dice))
        if post.said.is_doubtful:
            text.write(f"  {doubtful_one()}", colours.alert, size=theme.SMALL)

    def _in_order(self, posts: Sequence[ChatPost]) -> list[list[ChatPost]]:
        """Put dice with their speaker's nearest action, earlier or later. The selected rows' come first."""
        groups = [[each] for each in posts if each.said.kind is not Saying.DICE]
        for dice in (each for each in posts if each.said.kind is Saying.DICE):
            own = (
                each
                for each in groups
                if _speaker(each[0]) == _speaker(dice) and each[0].said.kind in _HOLD_DICE
            )
            nearest = min(
                own,
                key=lambda each: (abs(each[0].written - dice.written), abs(each[0].number - dice.number)),
                default=None,
            )
            if nearest:
                nearest.append(dice)
            else:
                groups.append([dice])
        selected = self._selection()
        return sorted(groups, key=lambda each: (each[0].character not in selected, each[0].number))

    def _write_questions(self, asked: Sequence[speakers.SpeakerQuestion]) -> None:
        for question in asked:
            self.text.paragraph(above=5)
            self.text.write(question.text + "  ")
            for place, (name, answer) in enumerate(question.answers):
                self.text.button(
                    name, answer if callable(answer) else partial(self._pop, answer), is_proposed=not place
                )

    def _write_foot(self, unanswered: Sequence[ChatPost], left_out: int) -> None:
        text, colours = self.text, theme.now
        ids = [each.id for each in unanswered]
        clear = _("Mark all as answered") if self._campaign.live else _("Clear them")
        offers = (
            (
                _("Count the actions"),
                self._count.trigger,
                bool(self._open) or self._shows_all or self._has_answered(),
            ),
            (clear, self._doing(partial(chat_posts.set_aside, ids=ids)), bool(ids)),
            (
                _("Only those to answer") if self._shows_all else _("Show the answered too"),
                self._flip,
                self._has_answered(),
            ),
            (self.paste.iconText(), self.paste.trigger, self._paste_button.isHidden()),
            (self._open_log.iconText(), self._open_log.trigger, True),
        )
        text.paragraph(above=10)
        if left_out:
            text.write(
                _("{n} earlier lines are in the Diario.", n=left_out) + "  ", colours.muted, size=theme.SMALL
            )
        for place, (name, run) in enumerate((name, run) for name, run, is_offered in offers if is_offered):
            text.write("  ·  " * bool(place), colours.faint, size=theme.SMALL)
            text.write(name, colours.accent, size=theme.SMALL, run=run)

    def _has_answered(self) -> bool:
        return self._campaign.live is not None and self._campaign.live.answered > 0

    def _flip(self) -> None:
        self._shows_all = not self._shows_all
        self.refresh()

    def refresh(self) -> None:
        self._propose()
        unanswered, proposed = self.unanswered(), [post for each in self.dice for post in each.posts]
        due = [
            each
            for each in self._open
            if each in proposed or not chat_posts.is_answered(self._campaign, each)
        ]
        posts = chat_posts.at_table(self._campaign) if self._shows_all else due
        most = _MOST_SHOWN * (5 if self._shows_all else 1)
        groups, asked = (
            self._in_order(posts[-most:]),
            list(speakers.questions(self._page, [*self._of_strangers, *unanswered])),
        )
        sure = sum(each.is_sure for each in self.dice)
        self.use_all.setText(_("Use the {n} throws", n=sure) if sure > 1 else _("Use the dice"))
        self.use_all.setVisible(sure > 0)
        self._paste_button.setVisible(not sure)
        labels = [words.proposal(self._campaign, each) for each in self.dice]
        seated = [self._campaign.who(each).name for each in self._campaign.at_table()]
        shown = (
            groups,
            self.dice,
            labels,
            [each.text for each in asked],
            seated,
            len(self._unfolded),
            self._has_answered(),
            self._shows_all,
            theme.now.card,
        )
        if shown == self._shown:
            return
        self._shown = shown
        known, self._starts = self._starts, {}
        with self.text.rewriting():
            self._write_questions(asked)
            for group in groups:
                self._starts |= dict.fromkeys((each.id for each in group), self.text.position)
                self._write_heading(group[0])
                for post in group:
                    (self._write_dice if post.said.kind is Saying.DICE else self._write_words)(post)
            if not groups:
                self.text.paragraph()
                hint = _(
                    "Copy any stretch of the chat and paste it here: posts and dice stay until you answer."
                )
                self.text.write(hint, theme.now.muted)
            self._write_foot(unanswered, max(0, len(posts) - most))
        if new := [start for id, start in self._starts.items() if id not in known]:
            self.text.scroll_to(0 if asked else min(new))

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange and self.isVisible():
            self.refresh()
