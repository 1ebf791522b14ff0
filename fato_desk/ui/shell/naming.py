"""The words selected in any text become a PNG, a place or a faction."""

from functools import partial

from PySide6.QtGui import QCursor
from PySide6.QtWidgets import QApplication

from fato_desk.campaign.model import links
from fato_desk.campaign.model.records import new_id
from fato_desk.campaign.model.story_records import Faction, Place
from fato_desk.campaign.roster import characters
from fato_desk.campaign.story import world
from fato_desk.rules.character import Character, Role
from fato_desk.rules.names import clean_name
from fato_desk.ui.desk import Desk, Operation
from fato_desk.ui.widgets.buttons import MenuItem, pop_menu
from fato_desk.ui.widgets.selected_text import selected_in
from fato_desk.wording.language import _


def offer(desk: Desk) -> None:
    field = QApplication.focusWidget()
    if not field or not (selected := selected_in(field).strip(' \t.,;:!?«»“”"()')):
        desk.informed.emit(
            _("First select a name in any text. It can then become a PNG, a place or a faction.")
        )
        return
    name = clean_name(selected)
    if any((each.start, each.end) == (0, len(name)) for each in links.find(desk.campaign, name)):
        desk.informed.emit(_("“{name}” is known already, and links by itself.", name=name))
        return

    def make(operation: Operation) -> None:
        done = _("“{name}” now has a page, and links by itself wherever it is written.", name=name)
        desk.run(operation, lambda _step: desk.said.emit(done))

    items: list[MenuItem] = [
        (
            _("A new PNG"),
            partial(make, partial(characters.create, character=Character(new_id(), name, Role.PNG))),
        ),
        (_("A new place"), partial(make, partial(world.add, topic=Place(new_id(), name)))),
        (_("A new faction"), partial(make, partial(world.add, topic=Faction(new_id(), name)))),
    ]
    at = QCursor.pos() if field.underMouse() else field.mapToGlobal(field.rect().center())
    pop_menu(field, items, at, lit=True)
