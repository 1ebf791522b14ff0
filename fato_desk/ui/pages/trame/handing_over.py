"""The forms that send a trama to another Fato, and take one in."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from fato_desk.campaign.model.draft import Draft, Step
from fato_desk.campaign.model.records import Record
from fato_desk.campaign.model.state import Campaign
from fato_desk.campaign.model.story_records import Trama
from fato_desk.campaign.story.trame import StorySoFar
from fato_desk.exchange.files import read_bytes, write_bytes
from fato_desk.exchange.handover import contents, describing, merging, trama_file
from fato_desk.exchange.handover.arrivals import Arrival
from fato_desk.exchange.handover.trama_file import TramaFile
from fato_desk.ui.look import theme
from fato_desk.ui.widgets.buttons import Button, Segments
from fato_desk.ui.widgets.files import ask_to_open, ask_to_save
from fato_desk.ui.widgets.layout import boxed, card, clear, column, label, row, scroll_to
from fato_desk.ui.widgets.overlays import Popover
from fato_desk.ui.widgets.page import Page
from fato_desk.wording import story
from fato_desk.wording.language import _, ngettext

_MOST_NAMED, _MOST_CHANGES, _LONGEST_VERSION = 30, 100, 3000


def _listing(campaign: Campaign, records: list[Record]) -> str:
    lines = []
    for kind, names in describing.by_kind(campaign, records):
        more = [_("and {n} more", n=len(names) - _MOST_NAMED)] * (len(names) > _MOST_NAMED)
        lines.append(f"{kind}: {' · '.join((*names[:_MOST_NAMED], *more))}")
    return "\n".join(lines)


class SendingForm(Popover):
    WIDTH = 680

    def __init__(self, page: Page, id: str) -> None:
        campaign, trama = page.campaign, page.campaign.get(Trama, id)
        title = _("Hand “{name}” to another Fato", name=trama.name)
        super().__init__(page, title, _("Save the file…"), about=lambda: campaign.get(Trama, id).id)
        self._owner, self._trama = page, trama
        warning = _(
            "The file holds this trama's secrets: true names, clues and your notes. Give it to no player."
        )
        self.warning = label(warning, "secret", wrap=True)
        self.contents = label(_listing(campaign, contents.records_of(StorySoFar(campaign, trama))), wrap=True)
        hints = [_("Nothing of your other trame is in it. When it comes back, take it in from the New menu.")]
        if (live := campaign.live) and live.trama == id:
            hints.append(_("“{name}” will be paused.", name=live.name))
        self.open(
            column(self.warning, self.contents, label(" ".join(hints), "small", wrap=True)),
            self.accept_button,
        )

    def accept(self) -> None:
        desk = self._owner.desk

        def send(draft: Draft, path: Path) -> None:
            write_bytes(path, trama_file.send(draft, self._trama.id, desk.journal.of_giocata))

        path = ask_to_save(self, self.title.text(), self._trama.name, trama_file.SUFFIX)
        if path and desk.run(partial(send, path=path), self.dismiss):
            desk.said.emit(_("Saved as {file}.", file=path))


class ReceivingForm(Popover):
    WIDTH = 760

    def __init__(self, page: Page, document: TramaFile) -> None:
        super().__init__(page, "", _("Take it in"), about=None)
        self._owner, self._document = page, document
        self._apart: set[str] = set()
        self.choices: dict[str, Segments] = {}
        self.summary, self._lines = label(role="strong", wrap=True), column()
        self._all_theirs = Button(_("Take all of theirs"), partial(self._choose_all, True))
        self._all_mine = Button(_("Keep all of mine"), partial(self._choose_all, False))
        self.open(
            column(self.summary, self._lines, None),
            self.accept_button,
            self._all_mine,
            self._all_theirs,
            height=2000,
        )
        self._compare()
        page.desk.changed.connect(self._compare)

    def _conflict(self, theirs: Campaign, arrival: Arrival) -> QWidget:
        sides = []
        texts = describing.sides(self._owner.campaign, theirs, self._merge, arrival)
        for caption, text in zip((_("Yours"), _("Theirs")), texts, strict=True):
            shown = text[:_LONGEST_VERSION] + "…" * (len(text) > _LONGEST_VERSION)
            sides.append((boxed(column(label(caption, "small"), label(shown, wrap=True), None, gap=2)), 1))
        choice = self.choices[arrival.key] = Segments([(False, _("Keep mine")), (True, _("Take theirs"))])
        name = label(describing.name_of(theirs, arrival.before or arrival.now), "strong", wrap=True)
        namesake = self._merge.namesakes.get(arrival.before.id) if arrival.before else None
        apart = [Button(_("They are two"), partial(self._keep_apart, namesake), "link")] if namesake else []
        return card(column(row((name, 1), *apart, choice), row(*sides), gap=4), "block", theme.GAP)

    def _keep_apart(self, id: str) -> None:
        self._apart.add(id)
        self._compare()

    def _compare(self) -> None:
        if self.isHidden():
            return
        merge = self._merge = merging.compare(self._owner.campaign, self._document, self._apart)
        theirs, count = describing.with_theirs(self._owner.campaign, merge), len(merge.conflicts)
        self.title.setText(_("From another Fato: {name}", name=merge.name))
        chosen = self._chosen()
        clear(self._lines)
        self.choices = {}
        for arrival in merge.conflicts:
            self._lines.addWidget(self._conflict(theirs, arrival))
            self.choices[arrival.key].fill(chosen.get(arrival.key))
        if changes := list(describing.changes(self._owner.campaign, theirs, merge.arrivals)):
            self._lines.addWidget(label(_("Will be changed"), "accent"))
            more = [_("and {n} more", n=len(changes) - _MOST_CHANGES)] * (len(changes) > _MOST_CHANGES)
            self._lines.addWidget(label("\n".join((*changes[:_MOST_CHANGES], *more)), wrap=True))
        for heading, records in describing.sorted_out(merge.arrivals).items():
            if listing := _listing(theirs, records):
                self._lines.addWidget(label(heading, "accent"))
                self._lines.addWidget(label(listing, wrap=True))
        matched = story.names(theirs, merge.namesakes)
        if matched and not merge.is_known:
            self._lines.addWidget(
                label(
                    _("Taken to be your own of the same name: {people}.", people=matched), "muted", wrap=True
                )
            )
        differ = ngettext(
            "{n} thing differs on both sides. Choose which to keep.",
            "{n} things differ on both sides. Choose which to keep.",
            count,
        )
        known = _("You have this file already, or a later one. Nothing changes.")
        self.summary.setText(
            known if merge.is_known else differ if count else _("Nothing of yours is in conflict with it.")
        )
        self.accept_button.setText(_("Close") if merge.is_known else _("Take it in"))
        for button in (self._all_mine, self._all_theirs):
            button.setVisible(count > 1)

    def _chosen(self) -> dict[str, bool]:
        return {key: each.read() for key, each in self.choices.items() if each.is_chosen}

    def _choose_all(self, takes_theirs: bool) -> None:
        for choice in self.choices.values():
            choice.fill(takes_theirs)

    def accept(self) -> None:
        desk = self._owner.desk
        chosen = self._chosen()
        for key in [each for each in self.choices if each not in chosen][:1]:
            scroll_to(self.choices[key])

        def taken(step: Step) -> None:
            self.dismiss()
            desk.show(self._document.trama)
            self._owner.announce(step)

        desk.run(
            partial(merging.take, merge=self._merge, takes_theirs=chosen, entries_of=desk.journal.of_giocata),
            taken,
        )


def receive(page: Page, path: Path | None = None) -> None:
    if path := path or ask_to_open(page, _("A trama from another Fato…"), f"*{trama_file.SUFFIX}"):
        page.desk.job.start(partial(_read, path), partial(ReceivingForm, page))


def _read(path: Path) -> TramaFile:
    return trama_file.read(read_bytes(path), path.name)
