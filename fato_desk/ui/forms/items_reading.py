"""Under a field in which items are typed: how each is being read, and the means to say otherwise.

A change is written back into the field, so that its text stays the only thing to keep or to store.
"""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from fato_desk.campaign.model.state import Campaign
from fato_desk.campaign.roster import belongings, piles
from fato_desk.rules import items
from fato_desk.rules.dice import parse_amount
from fato_desk.rules.items import PROTECTION_BOUNDS, Item, ItemKind
from fato_desk.rules.names import one_line
from fato_desk.rules.refusal import Refusal
from fato_desk.ui.widgets.buttons import MenuButton, MenuItem
from fato_desk.ui.widgets.fields import NumberField, TextField
from fato_desk.ui.widgets.inline import InlineChoice, inline, with_caption
from fato_desk.ui.widgets.layout import ShortLabel, boxed, column, label, row, set_role
from fato_desk.wording import breakdowns, item_lines
from fato_desk.wording.language import N_, _
from fato_desk.wording.ready_weapons import examples_notice, ready_weapons
from fato_desk.wording.refusals import explain

_MOST_LINES = 20
_KINDS = {
    ItemKind.WEAPON: N_("a weapon"),
    ItemKind.ARMOUR: N_("armour"),
    ItemKind.CONSUMABLE: N_("gets used up"),
    ItemKind.THING: N_("a plain thing"),
    ItemKind.MONEY: N_("money"),
}


class ItemLine(QWidget):
    changed = Signal(object)  # the Item
    finished = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.item: Item | None = None  # none where the text cannot be read
        self.name, self.does = ShortLabel(role="strong"), ShortLabel(role="small").filling()
        self.name.setFixedWidth(7 * self.fontMetrics().height())
        self.kind = InlineChoice(_("What it is"), [(kind, _(name)) for kind, name in _KINDS.items()])
        self.kind.setProperty("role", "value")
        self.damage = inline(TextField(_("how much?"), _("Damage")), "value")
        self.damage.setFixedWidth(84)
        self.protection = inline(NumberField("protection", PROTECTION_BOUNDS))
        self.singular = inline(TextField(name=_("What one of them is called")))
        self.singular.setMaximumWidth(110)
        examples = MenuButton(_("examples"), self._examples, "link")
        self._damage_box = boxed(row(with_caption(_("damage"), self.damage), examples, gap=2))
        self._protection_box = with_caption(_("protection"), self.protection)
        self._singular_box = with_caption(_("one is"), self.singular)
        figures = self._damage_box, self._protection_box, self._singular_box
        self.setLayout(row(self.name, self.kind, *figures, (self.does, 1), gap=6))
        changes: dict[InlineChoice | TextField, Callable[[Item], Item]] = {
            self.kind: lambda item: items.as_kind(item, self.kind.read()),
            self.damage: self._with_damage,
            self.protection: lambda item: items.with_protection(item, self.protection.read()),
            self.singular: lambda item: replace(item, singular=one_line(self.singular.text())),
        }
        for control, change in changes.items():
            control.edited.connect(partial(self._change, control, change))
            control.finished.connect(self.finished)

    def _with_damage(self, item: Item) -> Item:
        if not self.damage.text().strip():
            return items.said_to_be(replace(item, profiles=()), ItemKind.WEAPON)
        return items.with_damage(item, parse_amount(self.damage.text()).text)

    def _change(self, control: QWidget, change: Callable[[Item], Item]) -> None:
        try:
            if self.item:
                self.changed.emit(change(self.item))
        except Refusal:  # it may be only half typed
            set_role(control, True, "invalid")

    def _take_example(self, formula: str) -> None:
        self.damage.fill(formula)
        self.damage.edited.emit()
        self.finished.emit()

    def _examples(self) -> list[MenuItem]:
        examples = ((f"{name}: {dice}", partial(self._take_example, dice)) for name, dice in ready_weapons())
        return [*examples, None, examples_notice()]

    @property
    def lacks_damage(self) -> bool:
        return bool(self.item and not self._damage_box.isHidden() and not self.item.profiles)

    def require_readable(self) -> None:
        if not self._damage_box.isHidden() and self.damage.text().strip():
            parse_amount(self.damage.text())
        if not self._protection_box.isHidden():
            self.protection.read()

    def present(self, typed: str, campaign: Campaign) -> None:
        try:
            item = self.item = belongings.as_known(campaign, item_lines.parse(typed))
        except Refusal as refusal:
            self.item = None
            self._show_parts(typed, explain(refusal), None)
            return
        if item.quantity < 0:
            self._show_parts(
                item_lines.counted(replace(item, quantity=-item.quantity)), _("is taken away"), None
            )
            return
        self.kind.fill(item.kind)
        singular = piles.with_singular(item).singular if item.quantity > 1 or item.quantity_dice else ""
        in_fields = replace(item, profiles=(), protection=0) if len(item.profiles) < 2 else item
        self._show_parts(item_lines.counted(item), breakdowns.item_does(in_fields), item.kind)
        self._damage_box.setVisible(item.kind is ItemKind.WEAPON and len(item.profiles) < 2)
        self._singular_box.setVisible(bool(singular) or self.singular.hasFocus())
        damage = item.profiles[0].formula if item.profiles else ""
        for field, value in (
            (self.damage, damage),
            (self.protection, item.protection),
            (self.singular, singular),
        ):
            if not field.hasFocus():
                field.fill(value)

    def _show_parts(self, name: str, does: str, kind: ItemKind | None) -> None:
        self.name.setText(name)
        self.does.setText(does)
        self.does.ink = "" if self.item else "alert"
        self.kind.setVisible(kind is not None)
        self._protection_box.setVisible(kind is ItemKind.ARMOUR)
        if kind is None:
            self._damage_box.hide()
            self._singular_box.hide()


class ItemsReading(QWidget):
    def __init__(self, field: TextField, campaign: Campaign) -> None:
        super().__init__()
        self._field, self._campaign = field, campaign
        self._pool: list[ItemLine] = []
        self.lines: list[ItemLine] = []
        self._rest, self._column = label(role="small"), column(gap=2)
        self.setLayout(column(self._column, self._rest, gap=2))
        field.textChanged.connect(self._follow)
        self.hide()

    def _add_line(self) -> None:
        line = ItemLine()
        line.changed.connect(partial(self._write_back, len(self._pool)))
        line.finished.connect(self._field.finished)
        self._pool.append(line)
        self._column.addWidget(line)

    def _follow(self) -> None:
        pieces = item_lines.pieces_of(self._field.text())
        while len(self._pool) < min(len(pieces), _MOST_LINES):
            self._add_line()
        self.lines = self._pool[: len(pieces)]
        for line, piece in zip(self.lines, pieces, strict=False):
            line.present(piece, self._campaign)
        for line in self._pool:
            line.setVisible(line in self.lines)
        self._rest.setText(_("And {n} more, which are not shown.", n=len(pieces) - len(self.lines)))
        self._rest.setVisible(len(pieces) > len(self.lines))
        self.setVisible(bool(pieces))

    def _write_back(self, place: int, item: Item) -> None:
        pieces = item_lines.pieces_of(self._field.text())
        if (
            belongings.as_known(self._campaign, item).kind is not item.kind
        ):  # its bare name stands for another
            item = replace(item, said_to_be=item.kind)
        pieces[place] = item_lines.as_line(item)
        self._field.restore_typed(", ".join(pieces))
        self._field.edited.emit()

    def read(self) -> list[Item]:
        for line in self.lines:
            line.require_readable()
        return item_lines.parse_many(self._field.text())
