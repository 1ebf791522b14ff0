"""The last roll's dice and result, and its line for the chat."""

from collections.abc import Sequence

from msgspec.structs import replace
from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter, QPaintEvent, QPalette
from PySide6.QtWidgets import QFrame, QSizePolicy, QWidget

from fato_desk.campaign.model import events as e
from fato_desk.campaign.model.draft import Step
from fato_desk.campaign.model.records import Disclosure
from fato_desk.campaign.model.setups import CheckSetup, Setup, TreatmentSetup
from fato_desk.campaign.secrets import untold
from fato_desk.rules.gauges import Gauge
from fato_desk.rules.melee import Move, Verdict
from fato_desk.store.journal import Filter
from fato_desk.ui.charts.outcomes import draw_face
from fato_desk.ui.look import theme
from fato_desk.ui.widgets.buttons import Button
from fato_desk.ui.widgets.isolated import Isolated
from fato_desk.ui.widgets.layout import boxed, column, opaque, plain_tip, row
from fato_desk.ui.widgets.page import Page
from fato_desk.ui.widgets.readout import Readout
from fato_desk.wording import gauge_lines, journal, roll_lines, roll_titles
from fato_desk.wording.language import _

_MOST_DICE = 10
_AROUND_ONE_DIE = 17  # pixels more than a line of text


def _in_brief(roll: e.Roll) -> str:
    if roll.move:
        return roll_titles.verdict(roll)
    die = f" ({roll.outcome.die})" if isinstance(roll, e.CheckRolled) else ""
    return f"{roll.who.name if roll.who else ''}{die} {_('passes') if roll.verdict.wins else _('fails')}"


def _dealt(roll: e.Roll, wound: e.GaugeMoved) -> str:
    """Say what was dealt, and to whom if the verdict has not named them."""
    points, who = gauge_lines.points(Gauge.VITALITA, wound.amount.total, gain=wound.gain), wound.shift.who
    is_named = roll.move or (roll.who and roll.who.id == who.id)
    return points if is_named else _("{points} to {name}", points=points, name=who.name)


def _whose(roll: e.Roll) -> set[str]:
    """Return those under whose name the roll may show: not the target of an attack, unless it rolled too."""
    is_one_sided_attack = roll.move is Move.ATTACK and not (isinstance(roll, e.MeleeRolled) and roll.opposing)
    return {each.id for each in (roll.who, None if is_one_sided_attack else roll.opponent) if each}


def _dice_of(roll: e.Roll) -> list[tuple[str, str]]:
    """Return each die's face and colour. Of a count of successes there are no dice, so it stands alone."""
    colours = theme.now
    verdict = colours.success if roll.verdict.wins else colours.failure
    if not isinstance(roll, e.MeleeRolled):
        return [
            (
                str(roll.faces[0]),
                colours.degrees[roll.outcome.degree] if isinstance(roll, e.CheckRolled) else verdict,
            )
        ]
    if not 0 < len(roll.faces) <= _MOST_DICE:
        return [(str(roll.throw.successes), verdict)]
    least = roll.throw.pool.success_face
    return [(str(face), colours.success if face >= least else colours.control) for face in roll.faces]


class DiceShown(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.roll: e.Roll | None = None
        self._side = 0

    def dice(self) -> list[tuple[str, str]]:
        return _dice_of(self.roll) if self.roll else [("", theme.now.control)]

    def present(self, roll: e.Roll | None, small: bool) -> None:
        self.roll = roll
        self._side = self.fontMetrics().height() + (5 if small or len(self.dice()) > 1 else _AROUND_ONE_DIE)
        self.setFixedSize(self._side * len(self.dice()), self._side)
        self.setAccessibleName(", ".join(face for face, _colour in self.dice()))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for face, colour in self.dice():
                draw_face(painter, QRect(0, 0, self._side, self._side), face, colour)
                painter.translate(self._side, 0)


class ResultBar(QFrame):
    """A roll shows only under the name of someone in it, and until the turn passes.

    Where there is room the bar stays between rolls, so that the card under the panel never jumps.
    """

    def __init__(self, page: Page) -> None:
        super().__init__()
        self._page, self._desk = page, (desk := page.desk)
        self._entries = list(desk.to_undo.entries) if desk.to_undo else []
        self._rolled_in = self._turn()
        self._subjects: Sequence[str] = ()
        self._small = self._gives_way = False
        self._shown: object = None
        self.shows_a_roll = False
        self.dice = DiceShown()
        self.text, self.detail = Readout("strong"), Readout("small")
        self.reveal = Button(_("Reveal"), self._reveal, "private")
        self.correct = Button(_("Correct"), self._correct, "quiet")
        self.correct.setToolTip(_("Correct this roll") + "  (Z)")
        words = column(None, self.text, self.detail, None, gap=0)
        contents = boxed(row(self.dice, (words, 1), self.reveal, self.correct))
        self.setLayout(row(Isolated(opaque(contents, QPalette.ColorRole.Base))))
        self.setProperty("role", "well")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    @property
    def rolls(self) -> list[e.Roll]:
        return [each.event for each in self._entries if isinstance(each.event, e.Roll)]

    def _turn(self) -> object:
        giocata = self._desk.campaign.live
        return giocata and (giocata.id, giocata.turno, giocata.current)

    def arrange(self, small: bool) -> None:
        self._small = small
        self.detail.setVisible(not small)
        (policy := self.correct.sizePolicy()).setRetainSizeWhenHidden(not small)
        self.correct.setSizePolicy(policy)
        self.setContentsMargins(*((4, 0, 4, 0) if small else (theme.GAP, 6, 4, 6)))
        roomy = self.fontMetrics().height() + _AROUND_ONE_DIE + 12
        self.setFixedHeight(theme.TIGHT_CONTROL_HEIGHT if small else roomy)

    def follow(self, subjects: Sequence[str], *, gives_way: bool) -> None:
        """If it `gives_way`, the bar goes between rolls, since the panel needs the room."""
        self._subjects, self._gives_way = subjects, gives_way
        self.refresh()

    def take(self, step: Step) -> None:
        """Take the step's roll, or drop the entries that it withdraws."""
        if any(isinstance(entry.event, e.Roll) and not entry.undone for entry in step.entries):
            self._entries, self._rolled_in = list(step.entries), self._turn()
        elif step.entries:
            withdrawn = {entry.id for entry in step.entries if entry.undone}
            withdrawn |= {event.replaces for event in step.events if isinstance(event, e.Corrected)}
            here = self._desk.campaign.live_id
            standing = [*self._brought_back(step), *self._entries]
            self._entries = [each for each in standing if each.id not in withdrawn and each.giocata == here]

    def _brought_back(self, step: Step) -> list[e.Entry]:
        """Return the roll that stands again, if the step undoes the correction that is shown."""
        undone = {each.id for each in step.entries if each.undone}
        shown = (each.event for each in self._entries if each.id in undone)
        replaced = [each.replaces for each in shown if isinstance(each, e.Roll) and each.replaces]
        return [entry for id in replaced for entry in self._desk.journal.between(id, id)]

    def face_rolled_for(self, rollers: list[str], setup: Setup) -> str | None:
        """Return the die of the roll that shows, if it was that very Test."""
        match self.rolls, setup:
            case [e.CheckRolled() as roll], CheckSetup() if self.shows_a_roll:
                is_same_test = (roll.characteristic, roll.check.cd) == (setup.characteristic, setup.cd)
                is_same_kind = isinstance(roll, e.TreatmentRolled) == isinstance(setup, TreatmentSetup)
                is_theirs = rollers == ([roll.who.id] if roll.who else [])
                return str(roll.outcome.die) if is_same_test and is_same_kind and is_theirs else None
        return None

    def take_over(self, old: "ResultBar") -> None:
        self._entries, self._rolled_in = old._entries, old._rolled_in

    def extend(self, step: Step) -> None:
        """The damage that the roll led to goes into the same chat line."""
        keys = {each.struck.owed for each in step.events if isinstance(each, e.GaugeMoved) and each.struck}
        if len(self.rolls) > 1 or any(not each.owed or each.owed in keys for each in self.rolls):
            self._entries = [*self._entries, *step.entries]
            self.refresh()

    def _headline(self, events: list[e.Event], wounds: list[e.GaugeMoved]) -> str:
        if tallies := [
            roll_lines.group_verdict(each)
            for each in events
            if isinstance(each, e.GroupTallied) and len(each.passed + each.failed) > 1
        ]:
            return " · ".join(tallies)
        if len(self.rolls) > 1:
            return " · ".join(map(_in_brief, self.rolls))
        verdict = roll_titles.verdict(self.rolls[0])
        dealt = (_dealt(self.rolls[0], each) for each in wounds[:1])
        return (", " if ": " in verdict else ": ").join([verdict, *dealt])

    def refresh(self) -> None:
        rolls, whose = self.rolls, {each for roll in self.rolls for each in _whose(roll)}
        is_theirs = not whose.isdisjoint(self._subjects) or not (whose or self._subjects)
        is_shown = self.shows_a_roll = bool(rolls) and is_theirs and self._rolled_in == self._turn()
        is_secret = is_shown and any(untold.can_disclose(self._desk.campaign, each) for each in self._entries)
        self.setVisible(is_shown or not (self._small or self._gives_way))
        if (shown := (is_shown and self._entries, is_secret, self._small)) == self._shown:
            return
        self._shown = shown
        if is_shown:
            self._write(rolls, [entry.event for entry in self._entries])
        else:
            self._clear()
        self.reveal.setVisible(is_secret)
        self.correct.setVisible(is_shown and len(rolls) == 1)

    def _clear(self) -> None:
        self.text.setText(_("Not rolled yet"))
        self.text.ink = "faint"
        self.detail.setText(_("The result will show here."))
        self.dice.present(None, self._small)
        self.setToolTip("")

    def _write(self, rolls: list[e.Roll], events: list[e.Event]) -> None:
        only = rolls[0] if len(rolls) == 1 else None
        wounds = [wound for each in events if (wound := e.wound_of(each))]
        stories = [story for _place, story in roll_lines.stories(events)]
        is_corrected = any(each.replaces for each in rolls)
        levels = (gauge_lines.wound_in_brief(each, is_a_correction=is_corrected) for each in wounds)
        said = [*([roll_titles.how(only)] if only else ()), *levels]
        self.text.setText(self._headline(events, wounds))
        self.detail.setText(" · ".join([*stories, *said]))
        self.setToolTip(plain_tip("\n".join([*map(journal.describe, rolls), *stories])))
        is_decided = only is not None and only.verdict is not Verdict.TIE
        self.text.ink = ("good" if rolls[0].verdict.wins else "alert") if is_decided else "text"
        self.dice.present(only, self._small)

    def _correct(self) -> None:
        from fato_desk.ui.forms.journal.roll_correction import RollCorrectionForm

        entry = next(each for each in self._entries if isinstance(each.event, e.Roll))
        self._desk.attempt(lambda: RollCorrectionForm(self._page, entry.id))

    def _reveal(self) -> None:
        self._desk.run(lambda draft: untold.disclose(draft, self._entries))

    def copy(self) -> None:
        desk, entries = self._desk, self._entries if self.rolls else []
        disclosed = [each for each in entries if desk.campaign.find(Disclosure, str(each.id))]
        public = [replace(each.event, secret=False) for each in disclosed]
        entries = [each for each in entries if each not in disclosed] + [
            each
            for each in (
                desk.journal.page(Filter(desk.campaign.live_id, routine=False), 100) if public else ()
            )
            if isinstance(each.event, e.Disclosed) and each.event.event in public
        ]
        # What the roll cost stays out: the players keep their own PM.
        told = [
            each for each in entries if not isinstance(each.event, e.GaugeMoved) or each.event.shift.health
        ]
        desk.tell_entries(sorted(told, key=lambda each: each.id))
