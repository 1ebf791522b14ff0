"""The part of a sheet that is about the story: whom a PNG has met, its cover, other names and factions."""

from functools import partial
from typing import Any

from PySide6.QtWidgets import QWidget

from fato_desk.campaign.model.draft import Draft
from fato_desk.campaign.model.story_records import Cover, Faction
from fato_desk.campaign.roster import characters
from fato_desk.campaign.secrets import disguises
from fato_desk.campaign.table import meetings
from fato_desk.rules.character import Character, Role
from fato_desk.ui.forms.story_lines import write_meeting
from fato_desk.ui.forms.story_text import StoryText
from fato_desk.ui.look import theme
from fato_desk.ui.widgets.adaptive import Folding
from fato_desk.ui.widgets.compound import ManyChoice
from fato_desk.ui.widgets.fields import TextField
from fato_desk.ui.widgets.form import StoringForm
from fato_desk.ui.widgets.inline import inline, with_caption
from fato_desk.ui.widgets.layout import column
from fato_desk.ui.widgets.page import Page
from fato_desk.wording import story
from fato_desk.wording.language import _

_MEETINGS_AT_FIRST = 3


def _store(draft: Draft, id: str, field: str, value: Any) -> None:
    if field == "cover":
        disguises.set_cover(draft, id, value)
    elif field == "factions":
        characters.set_factions(draft, id, value)
    else:
        characters.edit(draft, id, field, value)


class StoryPart(QWidget):
    def __init__(self, page: Page) -> None:
        super().__init__()
        self._campaign, self._unfolded = page.campaign, ""
        self.met = StoryText(page, _("Whom it has met"))
        self.met.fit_height()
        self.form = StoringForm(self, page.desk, "identity", _store)
        self.cover = self.form.add("cover", inline(TextField(_("no cover name"), _("Cover name"))))
        self.other_names = self.form.add("other_names", inline(TextField(_("none"), _("Other names"))))
        self.other_names.setToolTip(
            _("With commas between. They link to this sheet wherever they are written")
        )
        self.factions = self.form.add("factions", inline(ManyChoice(_("Factions"), "—")))
        self._cover_box = with_caption(_("The players know it as"), self.cover, 1)
        self._factions_box = with_caption(_("Factions"), self.factions, 1)
        names = Folding((with_caption(_("Other names"), self.other_names, 1), 1), (self._factions_box, 1))
        self.setLayout(column(self.met, self._cover_box, names, gap=2))

    def _unfold(self, png: Character) -> None:
        self._unfolded = png.id
        self._write_meetings(png)

    def _write_meetings(self, png: Character) -> None:
        text, every = self.met, meetings.with_png(self._campaign, png.id)
        shown = every if self._unfolded == png.id else every[:_MEETINGS_AT_FIRST]
        with text.rewriting():
            for giocata, meeting in shown:
                text.paragraph(above=3)
                text.write(_("Has met") + " ", size=theme.BODY - 1)
                write_meeting(text, png, giocata, meeting)
            if len(shown) < len(every):
                text.command(_("and {n} more", n=len(every) - len(shown)), partial(self._unfold, png))
            if (cover := self._campaign.find(Cover, png.id)) and cover.known_to:
                text.paragraph(above=3)
                text.remark(
                    _("The truth is known to {people}.", people=story.names(self._campaign, cover.known_to)),
                    theme.now.secret,
                )
        text.setVisible(bool(text.position))

    def present(self, character: Character) -> None:
        campaign, is_png = self._campaign, character.role is Role.PNG
        self.factions.offer_many([(each.id, each.name, each.name) for each in campaign.by_name(Faction)])
        cover = campaign.disguise(character.id).cover_as_typed or disguises.lasting_cover(campaign, character)
        self.form.show(character.id, lambda field: cover if field == "cover" else getattr(character, field))
        self._cover_box.setVisible(is_png)
        self._factions_box.setVisible(bool(campaign.all(Faction)))
        self._write_meetings(character)
