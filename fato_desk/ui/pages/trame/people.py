"""Beside a trama: who knows what, and whom they have met."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from fato_desk.campaign.model.story_records import Cover
from fato_desk.campaign.story.trame import StorySoFar
from fato_desk.rules.character import Character
from fato_desk.ui.forms.story_lines import write_meeting
from fato_desk.ui.forms.story_text import StoryText
from fato_desk.ui.look import theme
from fato_desk.ui.pages.trame.grid import KnowledgeGrid
from fato_desk.ui.widgets.buttons import Button
from fato_desk.ui.widgets.layout import card, column, label, row
from fato_desk.ui.widgets.page import Page
from fato_desk.wording import story as words
from fato_desk.wording.language import _

_MOST_PNGS, _MOST_MEETINGS = 15, 3
_PGS_BEFORE_ANY_PLAY = 8


class PeoplePane(QWidget):
    def __init__(self, page: Page) -> None:
        super().__init__()
        self._campaign = page.campaign
        self.grid, self.hint = KnowledgeGrid(page), label(role="small", wrap=True)
        self.grid.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Maximum)
        self.grid.compared.connect(page.refresh)
        self.show_all = Button(_("Show everything"), partial(self.grid.compare, None), "link")
        self.met = StoryText(page, _("Whom they have met"))
        self._knowing = card(
            column(
                label(_("Who knows what"), "heading"), self.grid, row((self.hint, 1), self.show_all), gap=4
            )
        )
        self.setLayout(
            column(
                self._knowing, (card(column(label(_("Whom they have met"), "heading"), self.met, gap=4)), 1)
            )
        )

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._knowing.setMaximumHeight(self.height() * 3 // 5)

    def _hint(self, story: StorySoFar) -> str:
        if len(pair := self._campaign.existing(Character, self.grid.pair or ())) == 2:
            if not self.grid.knowledge.facts:
                return _(
                    "{first} knows nothing that {second} does not.", first=pair[0].name, second=pair[1].name
                )
            return _("What {first} knows, and {second} does not.", first=pair[0].name, second=pair[1].name)
        if story.facts:
            return _(
                "Click a cell to say that a PG knows it, a fact to give it, or a name to compare two PGs."
            )
        return _(
            "Clues, and notes that some PG knows, gather here. Write one below the trama, or in a scene."
        )

    def _write_png(self, story: StorySoFar, png: Character) -> None:
        text, times = self.met, story.meetings.get(png.id, [])
        text.paragraph(above=10)
        text.title(png.id, png.name)
        cover = self._campaign.find(Cover, png.id)
        if cover:
            text.chip(_("To them: «{name}»", name=cover.name), theme.now.secret, theme.now.secret_fill)
        for giocata, meeting in reversed(times[-_MOST_MEETINGS:]):
            text.paragraph()
            write_meeting(
                text,
                png,
                giocata,
                replace(meeting, cover="") if cover and cover.name == meeting.cover else meeting,
            )
        if not times:
            text.paragraph()
            text.remark(_("Nobody has met it yet"))
        elif len(times) > _MOST_MEETINGS:
            text.paragraph()
            text.remark(
                _(
                    "In all, {n} times: {people}",
                    n=len(times),
                    people=words.names(self._campaign, story.have_met(png.id)),
                )
            )

    def present(self, story: StorySoFar) -> None:
        campaign = self._campaign
        self.grid.present(
            story.facts,
            story.pgs or campaign.existing(Character, campaign.active_pgs()[:_PGS_BEFORE_ANY_PLAY]),
        )
        self.grid.setVisible(bool(self.grid.knowledge.facts))
        self.hint.setText(self._hint(story))
        self.show_all.setVisible(self.grid.pair is not None)
        with self.met.rewriting():
            for png in story.pngs[:_MOST_PNGS]:
                self._write_png(story, png)
            if rest := story.pngs[_MOST_PNGS:]:
                self.met.paragraph(above=10)
                self.met.people([each.id for each in rest])
            if not story.pngs:
                self.met.remark(_("The PNGs of its giocate, quests and text gather here by themselves."))
