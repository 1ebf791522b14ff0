"""What the panel's modes have in common. Each keeps one setup, which its controls only reflect."""

from collections.abc import Callable
from functools import partial
from typing import Any, Generic, TypeVar

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLayout, QWidget

from fato_desk.campaign.model.setups import Setup
from fato_desk.campaign.rolls import rulebook
from fato_desk.campaign.rolls.planned import BlowAtStake
from fato_desk.rules.character import Character
from fato_desk.rules.refusal import Refusal
from fato_desk.rules.sheet import Sheet
from fato_desk.ui.desk import Desk
from fato_desk.ui.pages.table.panel.details import Detail
from fato_desk.ui.pages.table.panel.purpose import PurposeField
from fato_desk.ui.pages.table.panel.reading import Reading
from fato_desk.ui.widgets.choices import Choice
from fato_desk.ui.widgets.fields import NumberField
from fato_desk.wording import status
from fato_desk.wording.roll_titles import Sentence

S = TypeVar("S", bound=Setup)
C = TypeVar("C", bound=Choice)


class Mode(QWidget, Generic[S]):
    edited = Signal()
    done_typing = Signal()
    handed_over = Signal(object)  # the SuggestedRoll of whoever rolls instead
    weapon_wanted = Signal(str)  # for that character

    def __init__(self, desk: Desk, setup: S) -> None:
        super().__init__()
        self.desk = desk
        self.campaign = desk.campaign
        self.setup = setup
        self.sheets: list[Sheet] = []  # of those who roll
        self.selected: str | None = None  # the row that the roll is offered for, which may be the other one
        self.carried: set[str] = set()  # the setup's fields that come from an earlier roll, untouched since
        self.picker: QWidget | None = None  # it ends the title; with none, the purpose does

    def follow(self, sheets: list[Sheet]) -> None:
        """The selection, or the campaign, has changed."""
        self.sheets = sheets

    def begin_turno(self) -> None:
        """Forget what should not last into another turno."""

    def drop_name(self) -> None:
        """The purpose was emptied, and with it whatever name stood in for it."""

    def catch_up(self) -> bool:
        """Follow an undo or a correction, and say whether the roll on offer should be chosen again."""
        return False

    def arranged(self) -> QLayout:
        raise NotImplementedError

    def arranged_details(self) -> QLayout:
        """Make what lies under Dettagli. This is called when they are first opened."""
        raise NotImplementedError

    def present_details(self) -> None:
        """Show the setup under Dettagli. This follows `present` while they are open."""
        raise NotImplementedError

    def present(self) -> Reading:
        """Show the setup in the controls, and say what it comes to."""
        raise NotImplementedError

    def sentence(self, purpose: PurposeField) -> Sentence:
        raise NotImplementedError

    def subjects(self) -> list[str]:
        """Return those whose name begins the sentence."""
        return [sheet.id for sheet in self.sheets]

    def details(self) -> list[Detail]:
        """Return what is set under Dettagli."""
        raise NotImplementedError

    def detail(self, text: str, **cleared: Any) -> list[Detail]:
        """Return a chip, unless those fields are clear already."""
        is_set = any(getattr(self.setup, field) != value for field, value in cleared.items())
        return [Detail(text, partial(self.change, **cleared))] if is_set else []

    def load(self, setup: Any) -> None:
        self.setup, self.carried = setup, set()

    def repeat(self, setup: Any) -> None:
        """Load a setup that is remembered from the last time, and that the Fato has not looked at yet."""
        self.load(setup)
        self.carried = {"actions", "cd"}

    def after_roll(self) -> None:
        """Forget what belonged to that roll alone."""
        raise NotImplementedError

    def nudge(self, by: int) -> None:
        raise NotImplementedError

    def pick(self) -> None:
        """Open the mode's first list."""
        raise NotImplementedError

    def type_bonus(self) -> None:
        raise NotImplementedError

    def choose_by_number(self, place: int) -> None:
        """Do what that number key means here, counting from 0."""

    def pick_actions(self) -> None:
        """Open the list of combat actions, if there is one."""

    def next_weapon(self) -> None:
        """Take the attacker's next weapon, if there is a blow."""

    def next_location(self) -> None:
        """Aim at the next part of the body, if there is a blow."""

    def change(self, **fields: Any) -> None:
        self.setup = replace(self.setup, **fields)
        self.carried -= set(fields)
        self.edited.emit()

    def number(
        self, field: str, bounds: tuple[int, int], take: Callable[[int], None] | None = None
    ) -> NumberField:
        """Make a field that moves the odds as it is typed, and goes back if it ends up invalid."""
        control = NumberField(field.removeprefix("opposing_"), bounds)
        take = take or (lambda value: self.change(**{field: value}))

        def typed() -> None:
            if (value := control.peek()) is not None:
                take(value)

        def finished() -> None:
            try:
                control.fill(control.read())
            except Refusal as refusal:
                control.restore()
                typed()
                self.desk.refuse(refusal)

        control.edited.connect(typed)
        control.finished.connect(finished)
        control.returnPressed.connect(self.done_typing)
        return control

    def chooser(self, control: C, take: Callable[[Any], None]) -> C:
        control.edited.connect(lambda: take(control.read()))
        control.closed.connect(self.done_typing)
        return control

    def opponents_of(self, character: str | None, nobody: str) -> list[tuple[str | None, str]]:
        return [(None, nobody), *status.targets(self.campaign, [character])]

    def name_of(self, character: str | None) -> str:
        found = self.campaign.find(Character, character)
        return found.name if found else ""

    def blow_at_stake(self) -> BlowAtStake | None:
        own = self.only_one()
        return rulebook.plan(self.campaign, own.id, self.setup).blow_at_stake() if own else None

    def only_one(self) -> Sheet | None:
        return self.sheets[0] if len(self.sheets) == 1 else None


def reflect(control: NumberField, value: int) -> None:
    """Show the value, unless the control is being typed in."""
    if not control.isModified():
        control.fill(value)
