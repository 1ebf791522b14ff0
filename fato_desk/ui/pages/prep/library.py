"""The library of PNG templates, by name or tag."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from fato_desk.campaign import characters, playing, prep
from fato_desk.campaign.quest_records import Cast, Scene
from fato_desk.rules.character import Role
from fato_desk.rules.names import fold, matches
from fato_desk.ui.destinations import ToCharacters
from fato_desk.ui.widgets.buttons import Button
from fato_desk.ui.widgets.fields import Choice, PassingField, TextField
from fato_desk.ui.widgets.form import StoringForm
from fato_desk.ui.widgets.layout import ShortLabel, column, row
from fato_desk.ui.widgets.lists import Listed, NameList
from fato_desk.ui.widgets.page import Page
from fato_desk.wording import prep as words
from fato_desk.wording.language import _


class Library(QWidget):
    """It stays beside the open scene, so that a PNG goes into it with one click."""

    def __init__(self, page: Page, open_scene: Callable[[], Scene | None]) -> None:
        super().__init__()
        self._page, self._open_scene = page, open_scene
        self._shown: str | None = None
        self.search = PassingField(_("Search names, tags and notes"), _("Search"))
        self.tag = Choice(_("Tags"))
        self.list = NameList(_("Library of PNGs"))
        self.list.steer_from(self.search)
        self.list.picked.connect(self.present)
        self.list.itemActivated.connect(self._add)
        self.form = StoringForm(self, page.desk, "library", characters.edit)
        self.tags = self.form.add("tags", TextField(_("Its tags, with commas between"), _("Tags")))
        self._about = ShortLabel(role="small")
        self.add = Button(_("Add to the scene"), self._add, "primary")
        self._sheet = Button(_("Sheet"), lambda: page.desk.go_to(ToCharacters(self._shown)))
        new = Button(_("New PNG"), lambda: page.desk.go_to(ToCharacters(new=Role.PNG)))
        for control in (self.search, self.tag):
            control.edited.connect(self.present)
        self.setLayout(
            column(
                self.search,
                self.tag,
                (self.list, 1),
                self._about,
                self.tags,
                self.add,
                row(new, self._sheet),
                gap=6,
            )
        )

    def present(self, chosen: str | None = None) -> None:
        campaign = self._page.campaign
        every = [each for each in campaign.roster() if each.role is Role.PNG and not each.archived]
        tags = {fold(tag): tag for each in every for tag in each.tags.split(", ") if tag}
        self.tag.offer([(None, _("Every tag")), *sorted(tags.items())])
        found = [
            each
            for each in every
            if self.tag.read() in (None, *fold(each.tags).split(", "))
            and matches(self.search.text(), each.name, each.tags, campaign.note(each.id))
        ]
        png = next((each for each in found if each.id == (chosen or self._shown)), next(iter(found), None))
        self._shown = png.id if png else None
        sheets = playing.sheets_of(campaign, (each.id for each in found), current=False)
        self.list.offer(
            [Listed(each.id, each.name, words.png_line(each), each.character.tags[:22]) for each in sheets],
            self._shown,
        )
        self.form.show(self._shown, lambda _field: png.tags if png else "")
        self._about.setText(campaign.note(png.id).partition("\n")[0] if png else _("No PNG here yet."))
        for control in (self.tags, self._sheet):
            control.setEnabled(png is not None)
        self.add.setEnabled(bool(png and self._open_scene()))

    def _add(self) -> None:
        """Again for one more copy."""
        if (scene := self._open_scene()) and (id := self._shown):
            old = next((each for each in scene.cast if each.png == id), Cast(id, 0))
            self._page.desk.run(
                lambda draft: prep.set_cast(draft, scene, id, Cast(id, old.copies + 1, old.hidden))
            )
