from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, Self

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from fato_desk.campaign.model.draft import Step
from fato_desk.ui.desk import Desk
from fato_desk.ui.destinations import Destination
from fato_desk.ui.widgets.buttons import MenuItem
from fato_desk.ui.widgets.layout import Yielding, boxed, column, label, row
from fato_desk.ui.widgets.what_ifs import WhatIfs
from fato_desk.wording.journal import sentence


class Page(Yielding):
    """A page redraws only while it shows; one that was hidden catches up when it is next shown."""

    SMALLEST = (0, 0)  # below this it scrolls. Zero leaves that to what its contents need
    IS_TABLE = False

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.setMinimumSize(*self.SMALLEST)
        self.desk = desk
        self.campaign = desk.campaign

    def refresh(self) -> None:
        raise NotImplementedError

    def follow(self, step: Step) -> None:
        """Redraw after that step. A page may leave alone whatever the step does not touch."""
        self.refresh()

    def expect(self, destination: Destination) -> None:
        """It is about to be shown for that, and need not draw anything else first."""

    def show_step(self, step: Step) -> None:
        """Bring into view what it touched."""

    def bring(self, widget: QWidget) -> None:
        """Where only one part of the page fits, show the one that holds it."""

    def what_ifs(self) -> WhatIfs[Any] | None:
        """Return the changes in view that are no steps of the campaign. Undo takes them first."""
        return None

    def take_over(self, old: Self) -> None:
        """It replaces that one in another language, and goes on with what was set up there."""

    def take_focus(self) -> None:
        self.setFocus()

    def leave(self) -> None:
        """Another page is about to show, or the campaign to close."""

    def live_giocata(self) -> str:
        return self.campaign.require_live().id

    def menus(self) -> Sequence[MenuItem]:
        return ()

    @contextmanager
    def working(self) -> Iterator[None]:
        """Show that the app is busy, during a big step that must be made on the window's thread."""
        self.desk.job.busy_changed.emit(True)
        self.window().repaint()
        try:
            yield
        finally:
            self.desk.job.busy_changed.emit(False)

    def announce(self, step: Step) -> None:
        if step.entries:
            self.desk.said.emit(sentence(step.entries[step.headline]))


def empty_state(heading: str, text: str, *first_steps: QWidget) -> QWidget:
    """Return what a page says while it has nothing to show."""
    lines = [label(heading, "heading"), label(text, "muted", wrap=True)]
    for line in lines:
        line.setAlignment(Qt.AlignmentFlag.AlignCenter)
    return boxed(column(None, *lines, row(None, *first_steps, None), None))
