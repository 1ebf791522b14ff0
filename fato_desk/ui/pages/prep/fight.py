from functools import partial
from typing import Any

from fato_desk.campaign.model.conduct import Allegiance
from fato_desk.campaign.model.draft import Draft, Step
from fato_desk.campaign.model.quest_records import Cast, Scene
from fato_desk.campaign.quests import casting, playing, prep
from fato_desk.campaign.table import newcomers
from fato_desk.campaign.table.newcomers import Newcomer
from fato_desk.rules.character import Character, Role
from fato_desk.rules.refusal import Refusal
from fato_desk.rules.sheet import Sheet
from fato_desk.ui.destinations import ToCharacters
from fato_desk.ui.forms.forecast.conduct import ConductRow, ticked
from fato_desk.ui.forms.forecast.foe_line import CombatantLine, figure_of
from fato_desk.ui.forms.newcomers_reading import NewcomersReading
from fato_desk.ui.pages.prep.pane import Pane
from fato_desk.ui.widgets.buttons import Button, MenuButton, MenuItem
from fato_desk.ui.widgets.fields import TextField
from fato_desk.ui.widgets.form import StoringForm
from fato_desk.ui.widgets.inline import inline, with_caption
from fato_desk.ui.widgets.keeping import KeptFields
from fato_desk.ui.widgets.layout import clear, column, dress, label, row, scroll_soon
from fato_desk.ui.widgets.page import Page
from fato_desk.wording import breakdowns
from fato_desk.wording import prep as words
from fato_desk.wording.language import _


class CastLine(CombatantLine):
    def __init__(self, page: Page, png: str, *, asks: bool) -> None:
        super().__init__()
        self._desk, self._png, self._cast = page.desk, png, Cast(png)
        self.form = StoringForm(self, page.desk, f"cast of {png}", self._store)
        self.menu = MenuButton("", self._menu, "link")
        self.menu.setAccessibleName(_("More about the PNG"))
        self.setToolTip(_("The figures are those on its sheet, and change wherever it appears."))
        self.build(self.form, self.menu, asks=asks, counted=True)

    def _store(self, draft: Draft, id: str, field: str, value: Any) -> None:
        scene = draft.get(Scene, id)
        if field != "copies":
            casting.edit_figure(draft, scene, self._png, field, value)
        elif value != (self._cast.copies or 1):
            casting.edit_line(draft, scene, self._png, copies=value)

    def present(self, scene: Scene, sheet: Sheet, cast: Cast) -> None:
        self._scene, self._cast = scene, cast
        self.name.setText(sheet.name)
        self.remark.setText(
            breakdowns.commas(
                "" if cast.copies else _("in person"),
                _("Hidden").lower() if cast.hidden else "",
                "" if cast.allegiance is Allegiance.FOE else _(words.ALLEGIANCES[cast.allegiance]),
            )
        )
        self.remark.setVisible(bool(self.remark.text()))
        self.form.show(
            scene.id, lambda field: (cast.copies or 1) if field == "copies" else figure_of(sheet, field)
        )

    def _menu(self) -> list[MenuItem]:
        cast, desk = self._cast, self._desk

        def change(text: str, is_on: bool, **fields: Any) -> MenuItem:
            return ticked(text, is_on), partial(
                desk.run, partial(casting.edit_line, scene=self._scene, png=cast.png, **fields)
            )

        return [
            change(_("Hidden from the players"), cast.hidden, hidden=not cast.hidden),
            change(_("In person: it keeps its wounds"), not cast.copies, copies=int(not cast.copies)),
            None,
            *(
                change(_(text), each is cast.allegiance, allegiance=each)
                for each, text in words.ALLEGIANCES.items()
            ),
            None,
            (_("Sheet"), partial(desk.go_to, ToCharacters(cast.png))),
            (
                _("Take it out of the scene"),
                partial(desk.run, partial(prep.set_cast, scene=self._scene, png=cast.png, cast=None)),
            ),
        ]


class FightBlock(Pane):
    def __init__(self, page: Page) -> None:
        super().__init__(page, Scene, "fight")
        self.lines: dict[tuple[str, bool], CastLine] = {}
        self._is_flat_asked = False
        self.conduct = ConductRow()
        self.conduct.changed.connect(
            lambda conduct: self.desk.run(lambda draft: prep.edit(draft, self.part, conduct=conduct))
        )
        self.flat = self.form.add(
            "fight_damage", inline(TextField("1d6", _("Flat damage to each PG")), "value")
        )
        self.flat.setFixedWidth(70)
        self._flat_line = with_caption(
            _("The forecast does not play this fight, but takes from each PG"), self.flat
        )
        self.adding = TextField(_("Write who, such as: Capo, 2 Banditi"), _("Add PNGs"))
        self._kept = KeptFields(page.desk.typed, "add to scene", new_pngs=self.adding)
        self.adding.returnPressed.connect(self._add)
        self.reading = NewcomersReading(page.campaign)
        self.adding.textChanged.connect(self._show_reading)
        self._confirm = Button(_("Add"), self._add)
        self._confirm.hide()
        adding = column(row((self.adding, 1), self._confirm, gap=4), self.reading, gap=4)
        self._lines = column(gap=4)
        heading = row(label(_("PNGs and fight"), "strong"), None, self.conduct)
        dress(self, column(heading, self._lines, row(self._flat_line, None), adding, gap=4), "block", 6, 8)

    def ask_for_flat_damage(self) -> None:
        self._is_flat_asked = True
        self._flat_line.show()
        self.flat.take_focus()

    def present(self, scene: Scene) -> None:
        campaign, cast = self.campaign, prep.cast_of(self.campaign, scene)
        if scene.id != self.form.subject:
            self._is_flat_asked = False
        self._kept.restore(scene.id)
        self.show_part(scene)
        self._flat_line.setVisible(bool(self.flat.text()) or self._is_flat_asked or self.flat.hasFocus())
        if (wanted := [(png.id, each.allegiance is not Allegiance.PARTY) for png, each in cast]) != list(
            self.lines
        ):
            clear(self._lines)
            self.lines = {(id, asks): CastLine(self.page, id, asks=asks) for id, asks in wanted}
            for line in self.lines.values():
                self._lines.addWidget(line)
        for line, (png, each) in zip(self.lines.values(), cast, strict=True):
            line.present(scene, playing.sheets_of(campaign, [png.id], current=False)[0], each)
        foes = [
            png
            for png, each in cast
            if each.allegiance is Allegiance.FOE
            for _copy in range(each.copies or 1)
        ]
        self.conduct.present(scene.conduct, foes)
        self.conduct.setVisible(bool(foes))
        if not self.adding.hasFocus():
            self.adding.suggest(
                [each.name for each in campaign.all(Character) if each.role is Role.PNG and not each.copy_in]
            )

    def _listed(self) -> list[Newcomer]:
        return newcomers.read(self.campaign, newcomers.pieces_of(self.campaign, self.adding.text()))

    def _show_reading(self) -> None:
        self._confirm.setVisible(bool(self.adding.text().strip()))
        try:
            self.reading.present(self._listed())
        except Refusal:  # adding them says why
            self.reading.present([])

    def _add(self) -> None:
        def added(step: Step) -> None:
            self.adding.fill("")
            created = [each.after for each in step.changes if isinstance(each.after, Character)]
            if unarmed := next((self.lines[each.id, True] for each in created if not each.damage), None):
                self.desk.said.emit(_("A new PNG, with every score at 5. Give it its damage."))
                unarmed.show()
                unarmed.form.fields["damage"].take_focus()
            scroll_soon(self.adding)

        if self.adding.text().strip():
            self.desk.run(
                lambda draft: casting.add(draft, self.part, self.reading.read() or self._listed()), added
            )
