"""A quest's document as it was understood, before anything of it is kept."""

from collections.abc import Callable, Sequence
from functools import partial

from fato_desk.campaign.model.draft import Draft, Step
from fato_desk.campaign.model.quest_records import Quest, Scene
from fato_desk.campaign.quests import prep
from fato_desk.exchange.quest_text import reading, writing
from fato_desk.exchange.quest_text.outline import Outline
from fato_desk.exchange.quest_text.reading import ProseMention, Understanding
from fato_desk.rules.names import one_line
from fato_desk.ui.look import theme
from fato_desk.ui.widgets.buttons import Segments
from fato_desk.ui.widgets.layout import boxed, column, label, row
from fato_desk.ui.widgets.linked_text import LinkedText
from fato_desk.ui.widgets.overlays import Popover
from fato_desk.ui.widgets.page import Page
from fato_desk.wording import prep as words
from fato_desk.wording.language import _, ngettext

_OF_A_TEXT = 220  # characters
_MOST_LINES = 12  # of one scene's differences


class DocumentPreview(Popover):
    WIDTH = 760

    def __init__(self, page: Page, name: str, show_quest: Callable[[str], None], outline: Outline) -> None:
        self._title, self._outline, self._accepted = (
            reading.title_of(outline, name),
            outline,
            set[ProseMention](),
        )
        self._owner, self._show_quest = page, show_quest
        self._old = reading.namesake(page.campaign, self._title)
        draft, understood = self._tried(self._old.id if self._old else None)  # it may refuse
        super().__init__(page, _("From the document: {name}", name=self._title), _("Import"), about=None)
        self.summary, self.text = label(role="strong", wrap=True), LinkedText(_("What was understood"))
        self.mode = Segments([(True, _("Update that quest")), (False, _("Add it as a new one"))])
        self.mode.chosen.connect(self._try_again)
        choice = boxed(row(label(_("A quest of this name is here already."), "muted", wrap=True), self.mode))
        self.open(column(self.summary, choice, (self.text, 1)), self.accept_button, height=2000)
        choice.setVisible(self._old is not None)
        self._present(draft, understood)
        page.desk.changed.connect(self._try_again)

    @property
    def _into(self) -> str | None:
        return (
            self._old.id
            if self._old and self.mode.read() and self._owner.campaign.find(Quest, self._old.id)
            else None
        )

    def _tried(self, into: str | None) -> tuple[Draft, Understanding]:
        draft = Draft(self._owner.campaign)
        return draft, reading.take(draft, self._outline, self._title, into=into, accepted=self._accepted)

    def _try_again(self) -> None:
        if not self.isHidden():
            self._owner.desk.attempt(lambda: self._present(*self._tried(self._into)))

    def _flip(self, offer: ProseMention) -> None:
        self._accepted ^= {offer}
        self._try_again()

    def _write(self, lines: Sequence[str], ink: str, mark: str = "") -> None:
        for line in filter(None, lines):
            self.text.paragraph(above=2, indent=theme.PAD)
            shown = line if len(line) <= _OF_A_TEXT else line[:_OF_A_TEXT] + "…"
            self.text.write(mark + one_line(shown), ink, size=theme.BODY - 1)

    def _heading(self, text: str) -> None:
        self.text.paragraph(above=12)
        self.text.write(text, bold=True)

    def _write_differences(self, differences: Sequence[writing.Difference]) -> None:
        for each in differences:
            state = _("is new") if each.is_new else _("will be deleted") if each.is_gone else _("changes")
            self._heading(f"{each.name}: {state}")
            self._write(each.taken_out[:_MOST_LINES], theme.now.alert, "− ")
            self._write(each.put_in[:_MOST_LINES], theme.now.good, "+ ")
            if more := max(0, len(each.taken_out) - _MOST_LINES) + max(0, len(each.put_in) - _MOST_LINES):
                self._write([_("and {n} more", n=more)], theme.now.muted)

    def _write_part(self, draft: Draft, part: Quest | Scene, understood: Understanding) -> None:
        colours = theme.now
        public, private = ("premise", "secrets") if isinstance(part, Quest) else ("text", "notes")
        for which, caption, ink in (
            (public, _("For the players"), colours.good),
            (private, _("For you alone"), colours.secret),
        ):
            if text := prep.text_of(draft, part, which):
                self._write([f"{caption}: {text[: 2 * _OF_A_TEXT]}"], ink)
        self._write(writing.lines_about(draft, part, with_texts=False), colours.text)
        self._write(understood.remarks.get(part.id, ()), colours.muted)
        self._write(understood.doubts.get(part.id, ()), colours.alert, "! ")

    def _write_offer(self, offer: ProseMention) -> None:
        is_accepted = offer in self._accepted
        self.text.paragraph(above=4, indent=theme.PAD)
        self.text.write(
            _("The prose mentions “{what}”.", what=f"{offer.label.written}: {offer.line}") + " ",
            size=theme.BODY - 1,
        )
        self.text.button(
            _("Leave it out") if is_accepted else _("Add it"),
            partial(self._flip, offer),
            is_proposed=not is_accepted,
        )

    def _present(self, draft: Draft, understood: Understanding) -> None:
        quest, doubts = draft.get(Quest, understood.quest), sum(map(len, understood.doubts.values()))
        differences = writing.differences(self._owner.campaign, draft, quest.id) if self._into else None
        unread = ngettext(
            "{n} thing was not understood: see the “!” below.",
            "{n} things were not understood: see each “!” below.",
            doubts,
        )
        nothing = _("Nothing differs.") if differences == [] else ""
        if any(each.taken_out for each in differences or ()):
            nothing = _("The lines with “−” will go, even if you tuned them here.")
        self.summary.setText(
            " ".join(filter(None, (words.quest_counts(draft, quest), unread * bool(doubts), nothing)))
        )
        self.accept_button.setText(_("Update") if self._into else _("Import"))
        with self.text.rewriting():
            self._write_differences(differences or ())
            self._heading(_("The quest, as it will be") if differences else quest.name)
            self._write_part(draft, quest, understood)
            for place, scene in enumerate(prep.scenes_of(draft, quest)):
                self._heading(words.numbered(scene, place + 1))
                self._write_part(draft, scene, understood)
                for offer in (each for each in understood.offers if each.scene == place):
                    self._write_offer(offer)

    def accept(self) -> None:
        quests: list[str] = []

        def take(draft: Draft) -> None:
            quests.append(
                reading.take(
                    draft, self._outline, self._title, into=self._into, accepted=self._accepted
                ).quest
            )

        def taken(step: Step) -> None:
            self.dismiss()
            self._show_quest(quests[-1])
            self._owner.announce(step)

        self.hide()  # or it would follow its own step
        if not self._owner.desk.run(take, taken):
            self.show()
