"""Trame: the list of stories, places and factions, the one that is open, and the people in it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import date
from functools import partial
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtWidgets import QStackedWidget, QWidget

from fato_desk.campaign.model.draft import Step
from fato_desk.campaign.model.records import Note, new_id
from fato_desk.campaign.model.story_records import Faction, Place, Trama
from fato_desk.campaign.model.validation import free_name
from fato_desk.campaign.roster import pe_reports
from fato_desk.campaign.story import memos, trame, world
from fato_desk.campaign.story.world import Topic
from fato_desk.campaign.table import giocate
from fato_desk.rules.names import matches
from fato_desk.ui.desk import Desk
from fato_desk.ui.destinations import Destination, ToTrame
from fato_desk.ui.forms.appearances import AppearancesText
from fato_desk.ui.forms.cast import StartForm
from fato_desk.ui.forms.reports import StaffReportForm
from fato_desk.ui.look import theme
from fato_desk.ui.pages.trame.filing import FilingForm
from fato_desk.ui.pages.trame.pending import PendingText
from fato_desk.ui.pages.trame.people import PeoplePane
from fato_desk.ui.pages.trame.topic import TopicPane
from fato_desk.ui.typed_text import finish_typing
from fato_desk.ui.widgets.adaptive import Panes, Part
from fato_desk.ui.widgets.buttons import Button, MenuButton, MenuItem, command
from fato_desk.ui.widgets.fields import TextField
from fato_desk.ui.widgets.layout import boxed, card, column, label, row
from fato_desk.ui.widgets.lists import Listed, NameList
from fato_desk.ui.widgets.overlays import put_forms_aside
from fato_desk.ui.widgets.page import Page, empty_state
from fato_desk.wording import story
from fato_desk.wording.language import _

_PENDING = "pending"
_FILTERED_FROM = 15  # lines


class TramePage(Page):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._chosen: str | None = None
        self._making = [
            command(
                self,
                _("New trama"),
                "Ctrl+N",
                lambda: self._add(Trama(new_id(), _("New trama"), date.today())),
            ),
            command(self, _("New place"), "Ctrl+Shift+N", lambda: self._add(Place(new_id(), _("New place")))),
            command(self, _("New faction"), "", lambda: self._add(Faction(new_id(), _("New faction")))),
            command(self, _("A trama from another Fato…"), "", self._receive),
        ]
        self._start = command(self, _("New giocata…"), "Ctrl+G", self._start_giocata)
        self._write = command(self, _("Write a note"), "Y", lambda: self.panes.focus(self.topic.note.text))
        self._show_pending = command(
            self, _("What is due, and PE to report"), "", partial(self._open, _PENDING)
        )
        self._start_button = Button(_("New giocata"), self._start.trigger, "primary")
        self.topic = TopicPane(self, MenuButton(_("More"), self._topic_menu, "quiet"), self._start_button)
        self.topic.note.done.connect(self.setFocus)
        self.pending, self.people, self.appearances = (
            PendingText(self),
            PeoplePane(self),
            AppearancesText(self),
        )
        self._pending_pane = boxed(column(label(_("Pending"), "heading"), self.pending))
        self._appearances_card = card(column(label(_("Where it appears"), "heading"), self.appearances))
        self._advice = card(
            column(
                empty_state(
                    _("A story of many evenings"),
                    _("A trama gathers giocate, meetings and who knows what. It fills itself as you play."),
                    Button(_("New trama"), self._making[0].trigger, "primary"),
                    Button(_("From another Fato…"), self._making[-1].trigger),
                )
            )
        )
        self._middle, self._side = QStackedWidget(), QStackedWidget()
        for stack, parts in (
            (self._middle, (self.topic, self._pending_pane)),
            (self._side, (self.people, self._appearances_card, self._advice)),
        ):
            for part in parts:
                stack.addWidget(part)
        self.panes = Panes(
            desk.settings,
            "trame",
            Part(self._list_card(), _("List"), 260, 220),
            Part(card(column(self._middle), pad=theme.GAP), _("Story"), 680, 460),
            Part(self._side, _("People"), 400, 340),
        )
        self.setLayout(column(self.panes))
        self.setFocusProxy(self.list)

    def _list_card(self) -> QWidget:
        self.search, self.list = (
            TextField(_("Search"), _("Search")),
            NameList(_("Trame, places and factions")),
        )
        self.search.edited.connect(self._list_topics)
        self.list.picked.connect(self._choose)
        for opening in (self.list.itemClicked, self.list.itemActivated):
            opening.connect(lambda: self.panes.bring(self._middle))
        foot = row(MenuButton(_("New"), lambda: self._making), None)
        return card(column(self.search, (self.list, 1), foot), pad=theme.GAP)

    def _topic_menu(self) -> list[MenuItem]:
        if (topic := world.find(self.campaign, self._chosen)) is None:
            return []
        delete = (_("Delete"), partial(self.desk.run, partial(world.delete, id=topic.id), self.announce))
        if not isinstance(topic, Trama):
            return [delete]
        flip = partial(world.edit, id=topic.id, field="ended", value=not topic.ended)
        return [
            (_("Choose its giocate and quests…"), partial(FilingForm, self, topic.id)),
            (_("Hand it to another Fato…"), partial(self._send, topic.id)),
            (_("A report for the staff…"), partial(StaffReportForm, self, topic.id)),
            (
                _("It goes on after all") if topic.ended else _("Mark it as ended"),
                partial(self.desk.run, flip, self.announce),
            ),
            None,
            delete,
        ]

    def menus(self) -> Sequence[MenuItem]:
        return [*self._making, self._start, self._write, self._show_pending, (_("Trama"), self._topic_menu())]

    def _trame(self) -> list[tuple[Trama, date]]:
        """Each comes with its last day. The running ones come first, and the one last played before all."""
        last = trame.last_days(self.campaign)
        every = sorted(
            self.campaign.by_name(Trama), key=lambda each: (each.ended, -last[each.id].toordinal())
        )
        return [(each, last[each.id]) for each in every]

    def _lines(self) -> Iterator[Listed]:
        campaign, threads, wanted = self.campaign, memos.open_threads(self.campaign), self.search.text()
        waiting = sum(memos.is_due(each, date.today()) for each in threads) + len(
            pe_reports.waiting(campaign)
        )
        yield Listed(_PENDING, _("Pending"), tag=str(waiting or ""), tag_ink="alert")
        open_in = Counter(trame.of_memo(campaign, each) for each in threads)
        states = {each.id: story.state_of(each, last, open_in[each]) for each, last in self._trame()}
        groups: dict[str, Sequence[Topic]] = {
            _("Trame"): campaign.existing(Trama, states),
            _("Places"): campaign.by_name(Place),
            _("Factions"): campaign.by_name(Faction),
        }
        for heading, topics in groups.items():
            if found := [
                each
                for each in topics
                if not wanted or matches(wanted, each.name, getattr(each, "other_names", ""))
            ]:
                yield Listed(heading, heading, is_heading=True)
                yield from (Listed(each.id, each.name, tag=states.get(each.id, "")) for each in found)

    def _list_topics(self) -> None:
        self.list.offer(list(self._lines()), self._chosen)
        self.search.setVisible(bool(self.search.text()) or len(self.list.lines) > _FILTERED_FROM)

    def _show_chosen(self) -> None:
        topic = world.find(self.campaign, self._chosen)
        so_far = trame.StorySoFar(self.campaign, topic) if isinstance(topic, Trama) else None
        self._middle.setCurrentWidget(self.topic if topic else self._pending_pane)
        self._side.setCurrentWidget(
            self.people if so_far else self._appearances_card if topic else self._advice
        )
        self._start_button.setVisible(so_far is not None)
        self._write.setEnabled(so_far is not None)
        if topic is None:
            self.pending.present()
            return
        self.topic.present(topic, so_far)
        if so_far:
            self.people.present(so_far)
        else:
            self.appearances.present(topic.id)

    def refresh(self) -> None:
        if self._chosen != _PENDING and not world.find(self.campaign, self._chosen):
            first = trame.at_table(self.campaign) or next((each for each, _last in self._trame()), None)
            self._chosen = first.id if first else _PENDING
            self.panes.bring(self._middle)
        self._list_topics()
        self._show_chosen()

    def follow(self, step: Step) -> None:
        """While its text is being typed, only whom that names can change."""
        if {each.kind for each in step.changes} == {Note} and self.topic.text.hasFocus():
            topic = world.find(self.campaign, self._chosen)
            if isinstance(topic, Trama):
                self.people.present(trame.StorySoFar(self.campaign, topic))
            if topic:
                self.topic.show_fields(topic)
        else:
            self.refresh()

    def bring(self, widget: QWidget) -> None:
        self.panes.bring(widget)

    def _choose(self, id: str | None) -> None:
        if id and id != self._chosen:
            finish_typing()
            put_forms_aside(self)
            self._chosen, self.people.grid.pair = id, None
            self._show_chosen()

    def _open(self, id: str) -> None:
        self._choose(id)
        if self.search.text() or self.list.read() != id:
            self.search.fill("")
            self._list_topics()
        self.panes.bring(self._middle)

    def _add(self, topic: Topic) -> None:
        named = replace(
            topic, name=free_name(topic.name, [each.name for each in self.campaign.all(type(topic))])
        )
        if self.desk.run(partial(world.add, topic=named)):
            self._open(topic.id)
            self.topic.name.take_focus()

    def _send(self, id: str) -> None:
        from fato_desk.ui.pages.trame.handing_over import SendingForm

        SendingForm(self, id)

    def _receive(self, path: Path | None = None) -> None:
        from fato_desk.ui.pages.trame.handing_over import receive

        receive(self, path)

    def _start_giocata(self) -> None:
        trama = self.campaign.find(Trama, self._chosen)
        StartForm(self, giocate.likely_cast(self.campaign), trama=trama.id if trama else None)

    def expect(self, destination: Destination) -> None:
        if isinstance(destination, ToTrame) and (
            destination.pending or world.find(self.campaign, destination.topic)
        ):
            self._chosen, self.people.grid.pair = destination.topic or _PENDING, None

    def reveal(self, destination: ToTrame) -> None:
        if destination.file:
            self._receive(destination.file)
        elif destination.pending or world.find(self.campaign, destination.topic):
            self._open(destination.topic or _PENDING)

    def show_step(self, step: Step) -> None:
        for change in step.changes:
            self.reveal(ToTrame(change.id))
