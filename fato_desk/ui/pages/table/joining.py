"""The form that brings foes and other characters to the table, and starts a giocata if there is none."""

from collections.abc import Callable
from contextlib import suppress

from fato_desk.campaign.model.draft import Draft, Step, without
from fato_desk.campaign.table import giocate, newcomers, seating
from fato_desk.campaign.table.newcomers import Newcomer
from fato_desk.rules.character import Character
from fato_desk.rules.dice import Amount
from fato_desk.rules.gauges import Gauge
from fato_desk.rules.names import fold
from fato_desk.rules.refusal import Refusal
from fato_desk.ui.forms.cast import proposed_name
from fato_desk.ui.forms.newcomers_reading import NewcomersReading
from fato_desk.ui.look import theme
from fato_desk.ui.widgets.choices import Tick
from fato_desk.ui.widgets.fields import NumberField, TextField, with_steppers
from fato_desk.ui.widgets.keeping import KeptFields
from fato_desk.ui.widgets.layout import boxed, column, label, row
from fato_desk.ui.widgets.lists import Listed, NameList
from fato_desk.ui.widgets.overlays import Popover
from fato_desk.ui.widgets.page import Page
from fato_desk.ui.widgets.tabbing import OWN_ORDER
from fato_desk.wording.figures import listed
from fato_desk.wording.language import _, ngettext
from fato_desk.wording.terms import term

_NEW = "new"
_MOST_LISTED = 5


class JoinForm(Popover):
    """The list and the counter are about the last name that was typed."""

    def __init__(self, page: Page, selected: list[str], joined: Callable[[list[str]], None]) -> None:
        campaign = self._campaign = page.campaign
        super().__init__(page, _("Who comes to the table?"), _("Add"), about=lambda: campaign.live_id or "")
        self._rolled: Amount | None = None  # the count, when it is typed as dice
        self._desk, self._joined = page.desk, joined
        self._party = giocate.likely_cast(campaign, selected)
        self.wanted = TextField(_("Write who, such as: Capo, 2 Banditi"), _("Who joins"))
        self.found = NameList(_("Who could join"))
        self.found.steer_from(self.wanted)
        self.reading = NewcomersReading(campaign)
        self.copies = NumberField("copies", (0, seating.COPIES_BOUNDS[1]), optional=True)
        self.copies.setPlaceholderText("—")
        self.hidden = Tick(_("Hidden from the players"))
        self.cover = TextField(_("Cover name (optional)"), _("Cover name"))
        self._outcome = label(role="small")
        self._counter = boxed(row(label(_("How many"), "muted"), with_steppers(self.copies)))
        self.wanted.edited.connect(self._read_text)
        self.copies.edited.connect(self._count_by_hand)
        self.found.picked.connect(self._show_reading)
        self.found.itemDoubleClicked.connect(self.accept)
        options = row(self._counter, self._outcome, None), row(self.hidden, (self.cover, 1), gap=theme.PAD)
        body = column(self.wanted, self.found, self.reading, *options)
        if not campaign.live:
            party = listed(each.name for each in campaign.existing(Character, self._party))
            starts = _("A giocata starts by itself, with {people}.", people=party)
            body.addWidget(
                label(
                    starts
                    if party
                    else _("A giocata starts by itself, with no PG yet: add their names too."),
                    "small",
                    wrap=True,
                )
            )
        fields = {"wanted": self.wanted, "copies": self.copies, "hidden": self.hidden, "cover": self.cover}
        self.kept = KeptFields(page.desk.typed, "join", **fields)
        self.open(body, self.wanted)
        self._offer()
        self.setProperty(OWN_ORDER, [self.wanted, self.hidden, self.cover])

    def _pieces(self) -> list[str]:
        return newcomers.pieces_of(self._campaign, self.wanted.text()) or [""]

    def _last_typed(self) -> seating.Wanted:
        try:
            return seating.parse_wanted(self._pieces()[-1])
        except Refusal:  # accepting says why
            return seating.Wanted(None, "")

    def _read_text(self) -> None:
        copies = self._last_typed().copies
        is_counted_by_hand = len(self._pieces()) == 1 and copies is None and self._rolled is None
        self._rolled = copies if isinstance(copies, Amount) else None
        if not (is_counted_by_hand and self.wanted.text()):
            self.copies.fill(copies if isinstance(copies, int) else None)
        self._offer(keep=False)

    def _count_by_hand(self) -> None:
        self._rolled = None
        self._offer()

    def _line(self, character: Character, *, is_copied: bool) -> Listed:
        sheet = self._campaign.sheet_of(character)
        level = sheet.maximum(Gauge.VITALITA) if is_copied else sheet.level(Gauge.VITALITA)
        return Listed(character.id, character.name, tag=f"{term(Gauge.VITALITA)} {level}   {character.role}")

    def _offer(self, *, keep: bool = True) -> None:
        name, copies = self._last_typed().name, self._rolled or self.copies.peek()
        known = seating.candidates(self._campaign, seating.Wanted(copies or None, name))
        lines = [self._line(each, is_copied=bool(copies)) for each in known]
        new = newcomers.new_png(name, copies).name
        if new and fold(new) not in {fold(each.name) for each in self._campaign.present()}:
            lines.append(Listed(_NEW, _("New PNG: {name}", name=new)))
        values = [line.value for line in lines]
        kept = self.found.read() if keep and self.found.read() in values else None
        self.found.offer(lines, kept or next(iter(values), None))
        self.found.setFixedHeight(min(len(lines), _MOST_LISTED) * theme.CONTROL_HEIGHT + 4)
        self.found.setVisible(len(known) > (len(self._pieces()) > 1))
        self._counter.setVisible(self._rolled is None)
        if isinstance(copies, Amount):
            self._outcome.setText(_("{dice}, rolled as they join", dice=copies.text))
        else:
            self._outcome.setText(
                ngettext("numbered copy", "numbered copies", copies) if copies else _("itself, not a copy")
            )
        self._show_reading()

    def _listed(self) -> list[Newcomer]:
        *earlier, last = self._pieces()
        name, copies = seating.parse_wanted(last).name, self._rolled or self.copies.read() or None
        found = newcomers.read(self._campaign, earlier)
        if (chosen := self.found.read()) == _NEW:
            return [*found, Newcomer(copies, newcomers.new_png(name, copies))]
        if chosen:
            return [*found, Newcomer(copies, self._campaign.get(Character, chosen))]
        return [*found, newcomers.read_one(self._campaign, last)] if name else found

    def _show_reading(self) -> None:
        shown: list[Newcomer] = []
        with suppress(Refusal):  # accepting says why
            shown = self._listed()
        self.reading.present(shown if len(shown) > 1 or self.found.read() == _NEW else [])

    def accept(self) -> None:
        before = self._campaign.at_table()

        def join(draft: Draft) -> None:
            as_typed = self._listed()
            if not draft.live:
                giocate.start(draft, proposed_name(draft), self._party)
            coming = self.reading.read() or as_typed
            newcomers.seat(draft, coming, hidden=self.hidden.read(), cover=self.cover.text())

        def joined(_step: Step) -> None:
            self.dismiss()
            self._joined(list(without(self._campaign.at_table(), *before)))

        self._desk.run(join, joined)
