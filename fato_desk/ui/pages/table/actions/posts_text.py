"""The players' posts are written out, each with its dice and what can be done about them."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QAction

from fato_desk.campaign.model import links
from fato_desk.campaign.model.events import Saying
from fato_desk.campaign.model.records import ChatPost
from fato_desk.campaign.story import chat_dice, chat_posts, memos
from fato_desk.campaign.story.addresses import Address
from fato_desk.campaign.story.chat_dice import PastedDice
from fato_desk.rules.character import Character, Role
from fato_desk.ui.destinations import ToTable
from fato_desk.ui.forms.story_text import StoryText
from fato_desk.ui.look import theme
from fato_desk.ui.pages.table.actions import speakers
from fato_desk.ui.widgets.buttons import Run
from fato_desk.ui.widgets.linked_text import sentences_of
from fato_desk.ui.widgets.page import Page
from fato_desk.wording import chat_posts as words
from fato_desk.wording.exchange import doubtful_one
from fato_desk.wording.gauge_lines import joined_faces
from fato_desk.wording.journal import said_in_chat
from fato_desk.wording.language import _

_MOST_SHOWN = 60  # lines, the latest
_FOLDED_TO = 280  # characters
_INDENT = 10


def _unbroken(text: str) -> str:
    return text.replace(" ", "\N{NO-BREAK SPACE}")


class PostsText(StoryText):
    clicked = Signal()  # and it has no more use for the keys
    dice_taken = Signal(object)  # PastedDice, with the use that was chosen
    sent_to_panel = Signal(object)  # PastedDice, whose roll the Fato is to set up
    whisper_wanted = Signal(object)  # an Address

    def __init__(
        self,
        page: Page,
        selection: Callable[[], list[str]],
        paste: QAction,
        open_log: QAction,
        count: QAction,
    ) -> None:
        super().__init__(page, _("The players' posts"))
        self.sentence_tip = _("Click to keep this sentence as a note, for you alone")
        self._selection = selection
        self._paste, self._open_log, self._count = paste, open_log, count
        self._open: Sequence[ChatPost] = ()
        self._of_strangers: Sequence[ChatPost] = ()
        self._dice: Sequence[PastedDice] = ()
        self._unfolded: set[str] = set()
        self._starts: dict[str, int] = {}  # where each post that has been shown begins in the text
        self._shows_all, self._shown = False, object()

    def hand_keys_back(self) -> None:
        self.clicked.emit()

    def _offer_uses(self, dice: PastedDice) -> None:
        first, campaign = dice.posts[0], self.campaign
        is_seated = first.character in campaign.at_table()
        uses = chat_dice.options(campaign, first.character or "") if is_seated else []
        fitting = [each for each in uses if each.needed == len(dice.faces)]
        offered = fitting if fitting or len(dice.faces) == 1 else uses
        others = [chat_dice.with_damage(campaign, dice._replace(use=each), self._open) for each in offered]
        self.offer(
            [
                *((words.proposal(campaign, each), partial(self.dice_taken.emit, each)) for each in others),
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
                (_("Whose line is it?"), speakers.whose_line(self.page, first)),
                (
                    _("Ignore these dice"),
                    self.doing(partial(chat_posts.set_aside, ids=[each.id for each in dice.posts])),
                ),
            ]
        )

    def _offer_more(self, post: ChatPost) -> None:
        character = self.campaign.find(Character, post.character)
        can_be_whispered = (
            character and character.role is Role.PG and character.id in self.campaign.at_table()
        )
        whisper = partial(self.whisper_wanted.emit, Address((post.character or "",)))
        self.offer(
            [
                (_("It needs no answer"), self.doing(partial(chat_posts.set_aside, ids=[post.id]))),
                *([(_("Answer in a whisper"), whisper)] if can_be_whispered else []),
                (_("Keep it as a note"), self._noting(post, post.said.text)),
                (_("Whose line is it?"), speakers.whose_line(self.page, post)),
            ]
        )

    def _noting(self, post: ChatPost, text: str) -> Run:
        return self.doing(partial(memos.add, text=f"{post.said.speaker}: {text}".removeprefix(": ")))

    def _going_to(self, id: str) -> Run:
        is_seated = id in self.campaign.at_table()
        return partial(self.desk.go_to, ToTable(id)) if is_seated else partial(self.desk.show, id)

    def _write_heading(self, post: ChatPost) -> None:
        colours, said = theme.now, post.said
        character = self.campaign.find(Character, post.character)
        self.paragraph(above=9)
        ink = colours.secret if said.kind is Saying.WHISPER else colours.text
        self.write(
            character.name if character else said.speaker or "?",
            ink,
            bold=True,
            run=self._going_to(character.id) if character else None,
        )
        self.write(f"  {words.about(said)}  ", colours.muted, size=theme.SMALL)
        if said.kind is not Saying.DICE:
            self.write(_("more") + " ▾", colours.faint, size=theme.SMALL, run=partial(self._offer_more, post))

    def _write_words(self, post: ChatPost) -> None:
        whole, is_unfolded = post.said.text, post.id in self._unfolded
        sentences = sentences_of(whole if is_unfolded else whole[: 2 * _FOLDED_TO])
        shown = [each for each in sentences if is_unfolded or each.start() < _FOLDED_TO]
        end = shown[-1].end() if shown else 0
        names, written = links.find(self.campaign, whole[:end], post.giocata, post.written), 0
        self.paragraph(indent=_INDENT)
        for sentence in shown:
            with self.sentence(self._noting(post, sentence[0])):
                for name in (each for each in names if sentence.start() <= each.start < sentence.end()):
                    self.write(whole[written : name.start])
                    self.write(whole[name.start : name.end], theme.now.accent, run=self._going_to(name.id))
                    written = name.end
                self.write(whole[written : sentence.end() + 1])
                written = max(written, sentence.end() + 1)
        if end < len(whole):
            self.write(" " + _("all of it") + " ›", theme.now.accent, run=partial(self._unfold, post.id))

    def _unfold(self, id: str) -> None:
        self._unfolded.add(id)
        self._rewrite()

    def _write_dice(self, post: ChatPost) -> None:
        colours = theme.now
        unproposed = PastedDice((post,)) if post.has_unused_dice and post.character else None
        dice = next((each for each in self._dice if post in each.posts), unproposed)
        if dice and post is not dice.posts[0]:
            return
        self.paragraph(above=4, indent=_INDENT)
        if dice is None:
            self.write(
                f"{said_in_chat(post.said)}  {words.why_not_proposed(post, self._dice)}",
                colours.muted,
                size=theme.BODY - 1,
            )
            return
        thrown = f"{post.said.text[:40]} {joined_faces(dice.faces)}".strip()
        proposal = f"{thrown} · {words.proposal(self.campaign, dice)}"
        is_seated = post.character in self.campaign.at_table()
        self.button(
            proposal,
            partial(self.dice_taken.emit if is_seated else self._offer_uses, dice),
            is_proposed=dice.is_sure,
        )
        self.write(_("change") + " ▾", colours.muted, size=theme.SMALL, run=partial(self._offer_uses, dice))
        if post.said.is_doubtful:
            self.write(f"  {doubtful_one()}", colours.alert, size=theme.SMALL)

    def _in_order(self, posts: Sequence[ChatPost]) -> list[list[ChatPost]]:
        """The selected rows' posts come first."""
        groups = chat_posts.with_their_dice(posts)
        selected = self._selection()
        return sorted(groups, key=lambda each: (each[0].character not in selected, each[0].number))

    def _write_questions(self, asked: Sequence[speakers.SpeakerQuestion]) -> None:
        for question in asked:
            self.paragraph(above=5)
            self.write(question.text + "  ")
            for place, (name, answer) in enumerate(question.answers):
                run = answer if callable(answer) else partial(self.offer, answer)
                self.button(_unbroken(name), run, is_proposed=not place)

    def _write_foot(self, unanswered: Sequence[ChatPost], left_out: int) -> None:
        colours = theme.now
        ids = [each.id for each in unanswered]
        clear = _("Mark all as answered") if self.campaign.live else _("Clear them")
        offers = (
            (
                _("Count the actions"),
                self._count.trigger,
                bool(self._open) or self._shows_all or self._has_answered(),
            ),
            (clear, self.doing(partial(chat_posts.set_aside, ids=ids)), bool(ids)),
            (
                _("Only those to answer") if self._shows_all else _("Show the answered too"),
                self._flip,
                self._has_answered(),
            ),
            (self._paste.iconText(), self._paste.trigger, any(each.is_sure for each in self._dice)),
            (self._open_log.iconText(), self._open_log.trigger, True),
        )
        self.paragraph(above=10)
        if left_out:
            self.write(
                _("{n} earlier lines are in the Diario.", n=left_out) + "  ", colours.muted, size=theme.SMALL
            )
        for place, (name, run) in enumerate((name, run) for name, run, is_offered in offers if is_offered):
            self.write("  ·  " * bool(place), colours.faint, size=theme.SMALL)
            self.write(_unbroken(name), colours.accent, size=theme.SMALL, run=run)

    def _has_answered(self) -> bool:
        return self.campaign.live is not None and self.campaign.live.answered > 0

    def _flip(self) -> None:
        self._shows_all = not self._shows_all
        self._rewrite()

    def present(
        self, open_posts: Sequence[ChatPost], of_strangers: Sequence[ChatPost], dice: Sequence[PastedDice]
    ) -> None:
        self._open, self._of_strangers, self._dice = open_posts, of_strangers, dice
        self._rewrite()

    def _rewrite(self) -> None:
        unanswered = [each for each in self._open if not chat_posts.is_answered(self.campaign, each)]
        proposed = [post for each in self._dice for post in each.posts]
        due = [
            each for each in self._open if each in proposed or not chat_posts.is_answered(self.campaign, each)
        ]
        posts = chat_posts.at_table(self.campaign) if self._shows_all else due
        most = _MOST_SHOWN * (5 if self._shows_all else 1)
        groups, asked = (
            self._in_order(posts[-most:]),
            [
                *speakers.questions(self.page, [*self._of_strangers, *unanswered]),
                *speakers.about_the_turno(self.page, unanswered, self._dice),
            ],
        )
        labels = [words.proposal(self.campaign, each) for each in self._dice]
        seated = [self.campaign.who(each).name for each in self.campaign.at_table()]
        shown = (
            groups,
            self._dice,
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
        with self.rewriting():
            self._write_questions(asked)
            for group in groups:
                self._starts |= dict.fromkeys((each.id for each in group), self.position)
                self._write_heading(group[0])
                for post in group:
                    (self._write_dice if post.said.kind is Saying.DICE else self._write_words)(post)
            if not groups:
                self.paragraph()
                hint = _(
                    "Copy any stretch of the chat and paste it here: posts and dice stay until you answer."
                )
                self.write(hint, theme.now.muted)
            self._write_foot(unanswered, max(0, len(posts) - most))
        if new := [start for id, start in self._starts.items() if id not in known]:
            self.scroll_to(0 if asked else min(new))
