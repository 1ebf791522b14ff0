"""Around the Esito: whom it is for, how the chat will get it, and the parts that are still to send."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from fato_desk.campaign.model.story_records import Absence
from fato_desk.campaign.story import posts
from fato_desk.campaign.story.addresses import EVERYONE, Address
from fato_desk.rules.character import Character, Role
from fato_desk.ui.desk import Desk
from fato_desk.ui.widgets.buttons import Button, IconButton, MenuButton, MenuItem, key_name, literal
from fato_desk.ui.widgets.layout import ShortLabel, column, label, row, set_role
from fato_desk.ui.widgets.overlays import Popover
from fato_desk.ui.widgets.reading_pane import ReadingPane
from fato_desk.wording.figures import listed
from fato_desk.wording.language import _, ngettext


class AddressMenu(MenuButton):
    def __init__(self, desk: Desk, choose: Callable[[Address], None], others: Sequence[MenuItem]) -> None:
        super().__init__("", lambda: [*self._lines(), None, *others], "quiet")
        self._desk, self._campaign, self._choose = desk, desk.campaign, choose
        self._address = EVERYONE

    def names(self) -> str:
        return listed(each.name for each in self._campaign.existing(Character, self._address.people))

    def present(self, address: Address) -> None:
        self._address = address
        name = self.fontMetrics().elidedText(self.names(), Qt.TextElideMode.ElideRight, 80)
        to = _("to {name}", name=name) if len(address.to) == 1 else _("to {n} PGs", n=len(address.to))
        self.setText(
            literal(_("as {name}", name=name) if address.voice else to if address.to else _("to all"))
        )
        set_role(self, "private" if address.to else "waiting" if address.voice else "quiet")

    def _line(self, text: str, address: Address) -> MenuItem:
        begun = posts.draft_of(self._campaign, posts.draft_id(self._campaign, address)).text
        return f"{text}  · {_('begun')}" if begun else text, partial(self._choose, address)

    def _widen(self, pg: str) -> None:
        old, new = self._address, Address(tuple(sorted((*self._address.to, pg))))
        if self._desk.run(lambda draft: posts.readdress(draft, old, new)):
            self._choose(new)

    def _lines(self) -> list[MenuItem]:
        campaign, to = self._campaign, self._address.to
        seated = campaign.existing(Character, campaign.at_table())
        pgs = [each for each in seated if each.role is Role.PG]
        seen = (
            each
            for each in seated
            if each.role is Role.PNG
            and not (campaign.disguise(each.id).hidden or campaign.absence(each.id) is Absence.FLED)
        )
        more = [(each.name, partial(self._widen, each.id)) for each in pgs if to and each.id not in to]
        return [
            self._line(_("To everyone"), EVERYONE),
            None,
            *(self._line(_("Whisper to {name}", name=each.name), Address((each.id,))) for each in pgs),
            (_("Whisper it also to"), more),
            (_("Speak as"), [self._line(each.name, Address(voice=each.id)) for each in seen]),
        ]


class PartsBar(QWidget):
    def __init__(self, parent: QWidget, desk: Desk) -> None:
        super().__init__(parent)
        self._outbox = desk.outbox
        self.next = Button("", desk.outbox.copy_next, "primary")
        self.next.setToolTip(key_name("Ctrl+Return"))
        self._start = ShortLabel(role="muted").filling()
        self.dismiss = IconButton("x", _("Do not send the other parts"), desk.outbox.dismiss)
        self.setLayout(row(self.next, (self._start, 1), self.dismiss, gap=6))
        desk.outbox.changed.connect(self._follow)
        self._follow()

    def _follow(self) -> None:
        for part in self._outbox.waiting[:1]:
            self.next.setText(_("Copy part {n} of {count}", n=part.number, count=part.out_of))
            self._start.setText(part.text[:300])
        self.setVisible(bool(self._outbox.waiting))


class PreviewForm(Popover):
    def __init__(self, page: QWidget, parts: Sequence[str]) -> None:
        super().__init__(page, _("As the chat will get it"), _("Close"), about=None)
        self.text = ReadingPane(self.title.text())
        self.text.fill("\n\n".join(parts))
        count = ngettext("One message.", "{n} messages, to paste one after the other.", len(parts))
        self.open(
            column(label(count if parts else _("Nothing is written yet."), "muted"), (self.text, 1)),
            self.text,
            height=320,
        )

    def accept(self) -> None:
        self.dismiss()
