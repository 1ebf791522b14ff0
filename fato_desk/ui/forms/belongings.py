from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from fato_desk.campaign.model.draft import Draft, Step, require_someone
from fato_desk.campaign.model.events import ItemMoved
from fato_desk.campaign.roster import belongings
from fato_desk.rules.character import Character, Role
from fato_desk.rules.items import MONEY, QUANTITY_BOUNDS, Item
from fato_desk.rules.sheet import Sheet
from fato_desk.ui.forms.item import ItemForm
from fato_desk.ui.widgets.buttons import DELETE_KEYS, ENTER_KEYS, Button, MenuButton, MenuItem, pop_menu
from fato_desk.ui.widgets.fields import NumberField, TextField
from fato_desk.ui.widgets.keeping import KeptFields
from fato_desk.ui.widgets.layout import column, row
from fato_desk.ui.widgets.lists import Listed, NameList
from fato_desk.ui.widgets.overlays import Popover
from fato_desk.ui.widgets.page import Page
from fato_desk.wording import breakdowns, item_lines
from fato_desk.wording.figures import listed
from fato_desk.wording.language import _
from fato_desk.wording.status import marked


def _line(item: Item, is_secret: bool) -> Listed:
    state = "" if not item.can_be_equipped else "✓ " + _("equipped") if item.equipped else _("put away")
    name = breakdowns.counted(item.name, item.quantity)
    name = marked(name, is_secret)
    return Listed(item.id, name, " · ".join(filter(None, (breakdowns.item_does(item), item.note))), state)


def usable(page: Page, ids: list[str]) -> list[MenuItem]:
    """Return a menu line for each potion, if one character is selected."""
    return [
        (
            breakdowns.named(item.name, breakdowns.item_does(item)),
            partial(page.desk.run, partial(belongings.use, character=owner.id, id=item.id), page.announce),
        )
        for owner in page.campaign.existing(Character, ids if len(ids) == 1 else ())
        for item in owner.items
        if item.used_up
    ]


class BelongingsPane(QWidget):
    """Enter adds what is typed. With nothing typed, it uses or equips the line that is lit."""

    def __init__(self, page: Page, after_details: Callable[[], object] | None = None) -> None:
        super().__init__()
        self._page, self._desk, self._campaign = page, page.desk, page.campaign
        self._after_details, self._people = after_details, list[str]()
        self.entry = TextField(_("Sword 1d6+2, Mail 2, 3 torches, 20 coins, Potion Des +1"), _("New items"))
        self.entry.setToolTip(
            _(
                "Details go in brackets: Arco 1d6 (30 m), Elmo 2 (testa), "
                "Tonico (Des +1, 3 turni), Pozione (cura 1d6). -5 monete takes them away."
            )
        )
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
        adding = row((self.entry, 1), Button(_("Add"), self._add))
        self.setLayout(
            column(adding, (self.list, 1), row(self.use, None, self.how_many, self.hand, self.more, gap=4))
        )

    def present(self, sheet: Sheet, *others: str) -> None:
        """The `others` are given whatever is added, too."""
        self._kept.restore(sheet.id)
        self._people, items = (
            [sheet.id, *others],
            sorted(sheet.character.items, key=lambda each: each.id != MONEY),
        )
        chosen = next((each for each in items if each.id == self.list.read()), None)
        chosen = chosen or next((each for each in items if each.used_up), items[0] if items else None)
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
        wearable = bool(item and item.can_be_equipped)
        self.use.setText(
            _("Use") if not wearable else _("Put away") if item and item.equipped else _("Equip")
        )
        self.use.setEnabled(bool(item and item.id != MONEY))
        self.how_many.setVisible(bool(item and item.quantity > 1))
        self.how_many.setPlaceholderText(str(item.quantity) if item else "")
        self.how_many.fill(None)
        for button in (self.hand, self.more):
            button.setEnabled(item is not None)

    def _run(self, operation: Callable[[Draft], None]) -> None:
        self._desk.run(operation, self._page.announce)

    def _add(self) -> None:
        def added(step: Step) -> None:
            self.entry.fill("")
            self.entry.suggest(belongings.known_names(self._campaign))
            names = {event.name for event in step.events if isinstance(event, ItemMoved)}
            newest = [
                each.id for each in self._campaign.get(Character, self._people[0]).items if each.name in names
            ]
            self.list.offer(self.list.lines, newest[-1] if newest else None)
            self._follow_item()

        people, text = self._people, self.entry.text()
        self._desk.run(lambda draft: belongings.give(draft, people, item_lines.parse_many(text)), added)
        self.entry.setFocus()

    def _use_or_equip(self) -> None:
        if (item := self._item()) and item.id != MONEY:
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
        owner, party = self._people[0], [each.id for each in self._others() if each.role is Role.PG]
        share = partial(self._run, partial(belongings.share_out, giver=owner, id=item.id, among=party))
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
        on_others = (
            self._for_each(lambda draft, on: belongings.use(draft, owner, item.id, on))
            if item.used_up
            else []
        )
        return [
            *([] if item.id == MONEY else [details]),
            (_("Use it on"), on_others),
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
                self._add()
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
        self.accept_button = Button(_("Done"), self.accept, "primary", "Esc")
        self.open(column((self.pane, 1)), self.pane.entry, height=380)
        page.desk.changed.connect(self.follow)
        self.follow()

    def follow(self) -> None:
        if not self.isHidden() and (people := self._campaign.existing(Character, self._people())):
            self.title.setText(_("Items of {people}", people=listed(each.name for each in people)))
            self.pane.present(self._campaign.sheet_of(people[0]), *(each.id for each in people[1:]))

    def accept(self) -> None:
        self.put_aside()
