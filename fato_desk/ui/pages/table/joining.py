from collections.abc import Callable
from typing import NamedTuple

from fato_desk.campaign.model import plurals
from fato_desk.campaign.model.draft import Draft, Step
from fato_desk.campaign.model.records import new_id
from fato_desk.campaign.roster import characters
from fato_desk.campaign.table import seating
from fato_desk.rules.character import Character, Role
from fato_desk.rules.dice import Amount
from fato_desk.rules.gauges import Gauge
from fato_desk.rules.names import fold
from fato_desk.rules.refusal import Cause, Refusal
from fato_desk.ui.look import theme
from fato_desk.ui.widgets.choices import Tick
from fato_desk.ui.widgets.fields import NumberField, TextField, with_steppers
from fato_desk.ui.widgets.keeping import KeptFields
from fato_desk.ui.widgets.layout import boxed, column, label, row
from fato_desk.ui.widgets.lists import Listed, NameList
from fato_desk.ui.widgets.overlays import Popover
from fato_desk.ui.widgets.page import Page
from fato_desk.ui.widgets.tabbing import OWN_ORDER
from fato_desk.wording.language import _, ngettext
from fato_desk.wording.terms import term


class _NewPng(NamedTuple):
    name: str


class JoinForm(Popover):
    def __init__(self, page: Page, joined: Callable[[list[str]], None]) -> None:
        super().__init__(page, _("Add to the giocata"), _("Add"), about=page.live_giocata)
        self._rolled: Amount | None = None  # the count, when it is typed as dice
        self._desk = page.desk
        self._joined = joined
        self.wanted = TextField(_("A name, or how many and a name: 3 Briganti, 1d6 Lupi"), _("Who joins"))
        self.found = NameList(_("Who could join"))
        self.found.setFixedHeight(200)
        self.found.steer_from(self.wanted)
        self.copies = NumberField("copies", (0, seating.COPIES_BOUNDS[1]), optional=True)
        self.hidden = Tick(_("Hidden from the players"))
        self._outcome = label(role="small")
        self.wanted.edited.connect(self._read_text)
        self.copies.edited.connect(self._count_by_hand)
        self.found.itemDoubleClicked.connect(self.accept)
        self._counter = boxed(row(label(_("How many"), "muted"), with_steppers(self.copies)))
        self.copies.setPlaceholderText("—")
        self.cover = TextField(_("Cover name (optional)"), _("Cover name"))
        options = row(self._counter, self._outcome, None), row(self.hidden, (self.cover, 1), gap=theme.PAD)
        fields = {"wanted": self.wanted, "copies": self.copies, "hidden": self.hidden, "cover": self.cover}
        self.kept = KeptFields(page.desk.typed, "join", **fields)
        self.open(column(self.wanted, self.found, *options), self.wanted)
        self._offer()
        self.setProperty(OWN_ORDER, [self.wanted, self.hidden, self.cover])

    def _read_text(self) -> None:
        copies, was_rolled = self._typed().copies, self._rolled is not None
        self._rolled = copies if isinstance(copies, Amount) else None
        if copies is not None or was_rolled or not self.wanted.text():
            self.copies.fill(copies if isinstance(copies, int) else None)
        self._offer(keep=False)

    def _count_by_hand(self) -> None:
        self._rolled = None
        self._offer()

    def _typed(self) -> seating.Wanted:
        try:
            return seating.parse_wanted(self.wanted.text())
        except Refusal:  # accepting says why
            return seating.Wanted(None, "")

    def _offer(self, *, keep: bool = True) -> None:
        campaign = self._desk.campaign
        name, copies = self._typed().name, self._rolled or self.copies.peek()
        lines = []
        for each in seating.candidates(campaign, seating.Wanted(copies or None, name)):
            sheet = campaign.sheet_of(each)
            level = sheet.maximum(Gauge.VITALITA) if copies else sheet.level(Gauge.VITALITA)
            lines.append(Listed(each.id, each.name, tag=f"{term(Gauge.VITALITA)} {level}   {each.role}"))
        taken = {fold(each.name) for each in campaign.all(Character)}
        for new in dict.fromkeys([plurals.singular(name) if copies and copies != 1 else name, name]):
            if new and fold(new) not in taken:
                hint = _("With every score at 5, to edit on its sheet")
                lines.append(Listed(_NewPng(new), _("New PNG: {name}", name=new), hint))
        values = [line.value for line in lines]
        self.found.offer(
            lines, self.found.read() if keep and self.found.read() in values else next(iter(values), None)
        )
        self._counter.setVisible(self._rolled is None)
        if isinstance(copies, Amount):
            self._outcome.setText(_("{dice}, rolled as they join", dice=copies.text))
        else:
            self._outcome.setText(
                ngettext("numbered copy", "numbered copies", copies) if copies else _("itself, not a copy")
            )

    def accept(self) -> None:
        chosen = self.found.read()
        before = self._desk.campaign.at_table()

        def join(draft: Draft) -> None:
            seating.parse_wanted(self.wanted.text())
            copies, hidden, id = self._rolled or self.copies.read(), self.hidden.read(), chosen
            if id is None:
                raise Refusal(Cause.NOBODY_TO_ADD)
            if isinstance(chosen, _NewPng):
                characters.create(draft, Character(id := new_id(), chosen.name, Role.PNG))
            if copies:
                seating.add_copies(draft, id, copies, hidden=hidden, cover=self.cover.text())
            else:
                seating.join(draft, [id], hidden=hidden, cover=self.cover.text())

        def joined(_step: Step) -> None:
            self.dismiss()
            self._joined([each for each in self._desk.campaign.at_table() if each not in before])

        self._desk.run(join, joined)
