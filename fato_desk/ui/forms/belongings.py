"""What a character carries: giving, using, equipping and handing over."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from fato_desk.campaign.model.draft import Draft, Step, require_someone
from fato_desk.campaign.model.events import ItemMoved
from fato_desk.campaign.roster import belongings
from fato_desk.rules.character import Character, Role
from fato_desk.rules.items import MONEY, QUANTITY_BOUNDS, Item, ItemKind
from fato_desk.rules.sheet import Sheet
from fato_desk.ui.forms.item import ItemForm
from fato_desk.ui.forms.items_reading import ItemsReading
from fato_desk.ui.widgets.buttons import (
    DELETE_KEYS,
    ENTER_KEYS,
    Button,
    MenuButton,
    MenuItem,
    pop_menu,
    under,
)
from fato_desk.ui.widgets.fields import NumberField, TextField
from fato_desk.ui.widgets.keeping import KeptFields
from fato_desk.ui.widgets.layout import column, label, row
from fato_desk.ui.widgets.lists import Listed, NameList
from fato_desk.ui.widgets.overlays import Popover
from fato_desk.ui.widgets.page import Page
from fato_desk.wording import breakdowns, item_lines
from fato_desk.wording.figures import listed
from fato_desk.wording.language import _
from fato_desk.wording.ready_weapons import examples_notice, ready_weapons
from fato_desk.wording.status import marked


def _line(item: Item, is_secret: bool) -> Listed:
    state = "" if not item.can_be_equipped else "✓ " + _("equipped") if item.equipped else _("put away")
    name = breakdowns.counted(item.label, item.quantity)
    name = marked(name, is_secret)
    return Listed(item.id, name, " · ".join(filter(None, (breakdowns.item_does(item), item.note))), state)


def _what_use_does(item: Item | None) -> str:
    if item and item.can_be_equipped:
        return _("Put away") if item.equipped else _("Equip")
    if item and item.kind is ItemKind.THING:
        return _("Use one up")
    return _("Use on…") if item and item.suits_others else _("Use")


def _uses(page: Page, owner: str, item: Item) -> list[MenuItem]:
    """Return a line for each one at the table on whom it could be used, beginning with its owner."""
    campaign = page.campaign
    others = campaign.existing(Character, (each for each in campaign.at_table() if each != owner))
    return [
        (
            _("On {name}", name=each.name),
            partial(
                page.desk.run, partial(belongings.use, character=owner, id=item.id, on=each.id), page.announce
            ),
        )
        for each in (campaign.get(Character, owner), *sorted(others, key=lambda each: each.role))
    ]


def usable(page: Page, ids: list[str]) -> list[MenuItem]:
    """Return a menu line for each thing that gets used up, if one character is selected."""
    lines: list[MenuItem] = []
    for owner in page.campaign.existing(Character, ids if len(ids) == 1 else ()):
        for item in (each for each in owner.items if each.kind is ItemKind.CONSUMABLE):
            name = breakdowns.named(item.name, breakdowns.item_does(item))
            use = partial(
                page.desk.run, partial(belongings.use, character=owner.id, id=item.id), page.announce
            )
            lines.append((name, _uses(page, owner.id, item)) if item.suits_others else (name, use))
    return lines


class BelongingsPane(QWidget):
    """Enter adds what is typed. With nothing typed, it uses or equips the line that is lit."""

    def __init__(self, page: Page, after_details: Callable[[], object] | None = None) -> None:
        super().__init__()
        self._page, self._desk, self._campaign = page, page.desk, page.campaign
        self._after_details, self._people = after_details, list[str]()
        self.entry = TextField(_("Write what to give, such as: sword, 3 torches"), _("New items"))
        self.entry.setToolTip(
            _(
                "Details go in brackets: Arco 1d6 (30 m), Elmo 2 (testa), "
                "Tonico (Des +1, 3 turni), Pozione (cura 1d6). -5 monete takes them away."
            )
        )
        self.reading = ItemsReading(self.entry, page.campaign)
        self._asked_damage_of, self.question = "", label(role="accent", wrap=True)
        self.entry.textChanged.connect(self.question.hide)
        self.ready = MenuButton(_("Ready weapons"), self._ready_weapons, "quiet")
        self._kept = KeptFields(page.desk.typed, "items", new_items=self.entry)
        self.list = NameList(_("Items"), _("Nothing yet."))
        self.list.steer_from(self.entry)
        self.list.picked.connect(self._follow_item)
        self.list.itemDoubleClicked.connect(self._use_or_equip)
        self.list.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.list.customContextMenuRequested.connect(self._offer)
        self.use = Button(_("Use"), self._use_or_equip, key=_("Enter"))
        self.how_many = NumberField("quantity", QUANTITY_BOUNDS, optional=True)
        self.how_many.setToolTip(_("How many to hand over or take away"))
        self.hand = MenuButton(_("Hand to"), self._receivers)
        self.more = MenuButton(_("More"), self._more, "quiet")
        adding = row((self.entry, 1), self.ready, Button(_("Add"), self.add_typed), gap=4)
        self.list.setMinimumHeight(3 * self.fontMetrics().height())
        self.setLayout(
            column(
                adding,
                self.reading,
                self.question,
                (self.list, 1),
                row(self.use, None, self.how_many, self.hand, self.more, gap=4),
            )
        )
        self.question.hide()

    def present(self, sheet: Sheet, *others: str) -> None:
        """The `others` are given whatever is added, too."""
        self._kept.restore(sheet.id)
        self._people, items = (
            [sheet.id, *others],
            sorted(sheet.character.items, key=lambda each: each.id != MONEY),
        )
        chosen = next((each for each in items if each.id == self.list.read()), None)
        chosen = chosen or next(
            (each for each in items if each.kind is ItemKind.CONSUMABLE), items[0] if items else None
        )
        self.list.offer(
            [_line(each, each.id in sheet.secret_items) for each in items], chosen.id if chosen else None
        )
        if not self.entry.text():
            self.entry.suggest(belongings.known_names(self._campaign))
        self._follow_item()

    def _item(self) -> Item | None:
        owner = self._campaign.find(Character, self._people[0] if self._people else None)
        return next((each for each in owner.items if each.id == self.list.read()), None) if owner else None

    def _follow_item(self) -> None:
        item, self._just_added = self._item(), False
        self.use.setText(_what_use_does(item))
        self.use.setEnabled(bool(item and item.id != MONEY))
        self.how_many.setVisible(bool(item and item.quantity > 1))
        self.how_many.setPlaceholderText(str(item.quantity) if item else "")
        self.how_many.fill(None)
        for button in (self.hand, self.more):
            button.setEnabled(item is not None)

    def _run(self, operation: Callable[[Draft], None]) -> None:
        self._desk.run(operation, self._page.announce)

    def _type_in(self, line: str) -> None:
        self.entry.restore_typed(", ".join([*item_lines.pieces_of(self.entry.text()), line]))
        self.entry.edited.emit()

    def _ready_weapons(self) -> list[MenuItem]:
        lines = (f"{name} {damage}" for name, damage in ready_weapons())
        return [*((line, partial(self._type_in, line)) for line in lines), None, examples_notice()]

    def _asks_for_damage(self) -> bool:
        """It asks once. A weapon that is added all the same is asked about at its first hit."""
        line = next((each for each in self.reading.lines if each.lacks_damage), None)
        if line is None or line.damage.text().strip() or self._asked_damage_of == line.name.text():
            return False
        self._asked_damage_of = line.name.text()
        line.damage.setFocus()
        question = _(
            "How much damage does “{name}” do? Type it, pick an example, or add it with none.",
            name=line.name.text(),
        )
        self.question.setText(question)
        self.question.show()
        return True

    def add_typed(self) -> bool:
        """Return whether nothing is left to add."""

        def added(step: Step) -> None:
            self.entry.fill("")
            self.entry.suggest(belongings.known_names(self._campaign))
            names = {event.name for event in step.events if isinstance(event, ItemMoved)}
            owned = self._campaign.get(Character, self._people[0]).items
            newest = [each.id for each in owned if each.name in names]
            self.list.offer(self.list.lines, newest[-1] if newest else None)
            self._follow_item()

        if self._asks_for_damage():
            return False
        people = self._people
        self.entry.setFocus()
        return self._desk.run(lambda draft: belongings.give(draft, people, self.reading.read()), added)

    def _use_or_equip(self) -> None:
        if (item := self._item()) is None or item.id == MONEY:
            return
        if item.suits_others and len(uses := _uses(self._page, self._people[0], item)) > 1:
            pop_menu(self, uses, under(self.use), lit=True)
        else:
            operation = belongings.toggle_equipped if item.can_be_equipped else belongings.use
            self._run(partial(operation, character=self._people[0], id=item.id))

    def _others(self) -> list[Character]:
        others = self._campaign.existing(
            Character, (each for each in self._campaign.at_table() if each != self._people[0])
        )
        return sorted(others, key=lambda each: each.role)

    def _for_each(self, operation: Callable[[Draft, str], None]) -> list[MenuItem]:
        def run(id: str) -> None:
            self._run(lambda draft: operation(draft, id))

        return [(each.name, partial(run, each.id)) for each in self._others()]

    def _receivers(self) -> list[MenuItem]:
        if (item := self._item()) is None:
            return []
        owner, seated = self._people[0], self._campaign.existing(Character, self._campaign.at_table())
        party = [each.id for each in seated if each.role is Role.PG]

        def share() -> None:
            self._run(lambda draft: belongings.share_out(draft, owner, item.id, party, self.how_many.read()))

        return [
            *self._for_each(
                lambda draft, to: belongings.hand_over(draft, owner, item.id, to, self.how_many.read())
            ),
            None,
            *([(_("Share it out among the PGs"), share)] if item.quantity > 1 else []),
            (
                _("Hand everything to"),
                self._for_each(lambda draft, to: belongings.hand_over_all(draft, owner, to)),
            ),
        ]

    def _take(self) -> None:
        if item := self._item():
            self._run(lambda draft: belongings.take(draft, self._people[0], item.id, self.how_many.read()))

    def _more(self) -> list[MenuItem]:
        if (item := self._item()) is None:
            return []
        owner = self._people[0]
        details = (_("Details…"), partial(ItemForm, self._page, owner, item.id, self._after_details))
        return [
            *([] if item.id == MONEY else [details]),
            (_("Use"), _uses(self._page, owner, item) if item.kind is ItemKind.CONSUMABLE else []),
            None,
            (_("Take it away"), self._take),
        ]

    def _offer(self, point: QPoint) -> None:
        if self._item():
            pop_menu(self, [(_("Hand to"), self._receivers()), *self._more()], self.list.mapToGlobal(point))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS and not event.isAutoRepeat():
            if self.how_many.hasFocus():
                self.hand.open()
            elif self.entry.text().strip():
                self.add_typed()
                self._just_added = True  # one Enter too many must not drink the potion
            elif not self._just_added:
                self._use_or_equip()
        elif event.key() in DELETE_KEYS and self.list.hasFocus() and not event.isAutoRepeat():
            self._take()
        else:
            super().keyPressEvent(event)


class BelongingsForm(Popover):
    """It follows the selection, so that one body after another can be searched."""

    def __init__(
        self, page: Page, people: Callable[[], list[str]], opened_again: Callable[[], object]
    ) -> None:
        def someone_is_there() -> str:
            require_someone(each.id for each in page.campaign.existing(Character, people()))
            return ""

        super().__init__(page, "", "", about=someone_is_there)
        self._campaign, self._people = page.campaign, people
        self.pane = BelongingsPane(page, opened_again)
        self.accept_button = Button(_("Done"), self.accept, "primary")
        self.open(column((self.pane, 1)), self.pane.entry, height=440)
        page.desk.changed.connect(self.follow)
        self.follow()

    def follow(self) -> None:
        if not self.isHidden() and (people := self._campaign.existing(Character, self._people())):
            self.title.setText(_("Items of {people}", people=listed(each.name for each in people)))
            self.pane.present(self._campaign.sheet_of(people[0]), *(each.id for each in people[1:]))

    def accept(self) -> None:
        if not self.pane.entry.text().strip() or self.pane.add_typed():
            self.put_aside()
