"""A scene's PNGs, and the field that adds them."""

from functools import partial
from typing import Any

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from fato_desk.campaign.model.conduct import Allegiance
from fato_desk.campaign.model.draft import Draft, Step
from fato_desk.campaign.model.quest_records import Cast, Scene
from fato_desk.campaign.quests import casting, prep
from fato_desk.campaign.secrets import disguises
from fato_desk.campaign.table import newcomers
from fato_desk.campaign.table.newcomers import Newcomer
from fato_desk.rules.character import Character, Role
from fato_desk.rules.refusal import Refusal
from fato_desk.rules.sheet import Sheet
from fato_desk.ui.destinations import ToCharacters
from fato_desk.ui.forms.cover import CoverForm
from fato_desk.ui.forms.forecast.foe_line import CombatantLine
from fato_desk.ui.forms.newcomers_reading import NewcomersReading
from fato_desk.ui.pages.prep.lines import OpenPart, SummaryRow
from fato_desk.ui.pages.prep.pane import Pane
from fato_desk.ui.widgets.buttons import Button, MenuButton, MenuItem, square, ticked
from fato_desk.ui.widgets.fields import TextField
from fato_desk.ui.widgets.form import StoringForm
from fato_desk.ui.widgets.inline import inline, with_caption
from fato_desk.ui.widgets.keeping import KeptFields
from fato_desk.ui.widgets.layout import ShortLabel, boxed, card, clear, column, row, scroll_soon
from fato_desk.ui.widgets.page import Page
from fato_desk.wording import prep as words
from fato_desk.wording.breakdowns import commas
from fato_desk.wording.language import _
from fato_desk.wording.status import ALLEGIANCES


class CastLine(QWidget):
    def __init__(self, page: Page, png: str, opened: OpenPart, *, asks: bool) -> None:
        super().__init__()
        self._page = page
        self._desk, self._png, self._cast, self._opened, self._asks = page.desk, png, Cast(png), opened, asks
        self.form = StoringForm(self, page.desk, f"cast of {png}", self._store)
        self.menu = MenuButton("", self._menu, "link")
        self.menu.setAccessibleName(_("More about the PNG"))
        self.figures, self._where = CombatantLine(), ShortLabel(role="small")
        self.figures.build(self.form, self.menu, asks=asks, counted=True)
        self._editor = card(column(self.figures, row((self._where, 1), opened.closer()), gap=2), "block", 6)
        self.summary = SummaryRow()
        self.summary.clicked.connect(partial(self.open, "vitalita"))
        self.fewer = square("−", _("One fewer"), partial(self._count, -1))
        self.more = square("+", _("One more"), partial(self._count, 1))
        self._line = boxed(row((self.summary, 1), self.fewer, self.more, gap=4))
        self.setLayout(column(self._line, self._editor, gap=0))

    def open(self, field: str) -> None:
        self._opened.set(self._png)
        self.form.fields[field].take_focus()

    def _count(self, by: int) -> None:
        self._desk.run(lambda draft: self._store(draft, self._scene.id, "copies", self._cast.copies + by))

    def _store(self, draft: Draft, id: str, field: str, value: Any) -> None:
        scene = draft.get(Scene, id)
        if field != "copies":
            casting.edit_figure(draft, scene, self._png, field, value)
        elif value != (self._cast.copies or 1):
            casting.edit_line(draft, scene, self._png, copies=value)

    def present(self, scene: Scene, sheet: Sheet, cast: Cast, *, is_a_witness: bool) -> None:
        self._scene, self._cast, is_open = scene, cast, self._opened.id == self._png
        is_open |= self.form.has_kept(scene.id)  # a figure that was refused stays in sight
        cover = disguises.lasting_cover(self._desk.campaign, sheet.character)
        remarks = commas(
            _("as «{name}»", name=cover) if cover else "", words.cast_remarks(cast, is_a_witness=is_a_witness)
        )
        figures = (
            "" if cast.allegiance is Allegiance.BYSTANDER else words.fighting_figures(sheet, asks=self._asks)
        )
        self.summary.present(
            self._png, words.headcount(sheet.name, cast.copies), " · ".join(filter(None, (remarks, figures)))
        )
        for button in (self.fewer, self.more):
            button.setVisible(cast.copies > 0)
        self.fewer.setEnabled(cast.copies > 1)
        self.figures.name.setText(sheet.name)
        self.figures.remark.setText(remarks)
        self.figures.remark.setVisible(bool(remarks))
        alone = _("What you change here holds in this scene alone.")
        self._where.setText(
            alone
            if cast.copies
            else _("It comes in person: its figures change everywhere, but for the successes.")
        )
        self._line.setVisible(not is_open)
        self._editor.setVisible(is_open)
        self.form.show(
            scene.id,
            lambda field: (cast.copies or 1) if field == "copies" else casting.figure_of(sheet, field),
        )

    def _menu(self) -> list[MenuItem]:
        cast, desk = self._cast, self._desk

        def change(text: str, is_on: bool, **fields: Any) -> MenuItem:
            return ticked(text, is_on), partial(
                desk.run, partial(casting.edit_line, scene=self._scene, png=cast.png, **fields)
            )

        to_sheet = partial(casting.put_figures_on_sheet, scene=self._scene, png=cast.png)
        own_figures: list[MenuItem] = [
            change(_("Go back to the figures on its sheet"), False, figures={}),
            (_("Put these figures on its sheet"), partial(desk.run, to_sheet)),
        ]
        return [
            change(_("Hidden from the players"), cast.hidden, hidden=not cast.hidden),
            (_("Cover name…"), partial(CoverForm, self._page, [cast.png])),
            change(_("In person: it keeps its wounds"), not cast.copies, copies=int(not cast.copies)),
            None,
            *(
                change(_(text), each is cast.allegiance, allegiance=each)
                for each, text in ALLEGIANCES.items()
            ),
            None,
            *(own_figures if cast.figures else ()),
            (_("Sheet"), partial(desk.go_to, ToCharacters(cast.png))),
            (
                _("Take it out of the scene"),
                partial(desk.run, partial(prep.set_cast, scene=self._scene, png=cast.png, cast=None)),
            ),
        ]


class FightBlock(Pane):
    def __init__(self, page: Page, opened: OpenPart) -> None:
        super().__init__(page, Scene, "fight")
        self._opened = opened
        self.lines: dict[tuple[str, bool], CastLine] = {}
        self._is_flat_asked = False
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
        self.adding_line = boxed(column(row((self.adding, 1), self._confirm, gap=4), self.reading, gap=4))
        self._lines = column(gap=4)
        self.setLayout(column(self._lines, self._flat_line, self.adding_line, gap=4))

    def ask_for_flat_damage(self) -> None:
        self._is_flat_asked = True
        self._flat_line.show()
        self.flat.take_focus()

    def present(self, scene: Scene) -> None:
        campaign, cast = self.campaign, prep.cast_of(self.campaign, scene)
        self._kept.restore(scene.id)
        if scene.id != self.form.subject:
            self._is_flat_asked = False
            self.adding_line.setVisible(bool(self.adding.text()))
        self.show_part(scene)
        self._flat_line.setVisible(bool(self.flat.text()) or self._is_flat_asked or self.flat.hasFocus())
        if (wanted := [(png.id, each.allegiance is not Allegiance.PARTY) for png, each in cast]) != list(
            self.lines
        ):
            clear(self._lines)
            self.lines = {(id, asks): CastLine(self.page, id, self._opened, asks=asks) for id, asks in wanted}
            for line in self.lines.values():
                self._lines.addWidget(line)
        witnesses = [each.id for each in prep.witnesses(campaign, scene)]
        for line, (png, each) in zip(self.lines.values(), cast, strict=True):
            sheet = campaign.sheet_of(replace(png, state=png.state.rested()))
            line.present(scene, sheet, each, is_a_witness=png.id in witnesses)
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
            copied = {each.png for each in self.part.cast if each.copies}  # one in person may only look on
            if unarmed := next(
                (self.lines[each.id, True] for each in created if not each.damage and each.id in copied), None
            ):
                self.desk.said.emit(_("A new PNG, with every score at 5. Give it its damage."))
                unarmed.show()
                unarmed.open("damage")
                scroll_soon(unarmed)
            else:
                self.page.setFocus()
            self.adding_line.hide()

        if self.adding.text().strip():
            self.desk.run(
                lambda draft: casting.add(draft, self.part, self.reading.read() or self._listed()), added
            )
