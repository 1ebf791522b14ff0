"""Tonight's cast is chosen as a giocata starts: by typing names, by ticks, or from what was at hand."""

from collections.abc import Sequence
from datetime import date

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem

from fato_desk.campaign.model.draft import Draft, Step
from fato_desk.campaign.model.quest_records import Quest, Scene
from fato_desk.campaign.model.records import Giocata
from fato_desk.campaign.model.state import Campaign
from fato_desk.campaign.quests import playing
from fato_desk.campaign.story import posts
from fato_desk.campaign.table import giocate, newcomers
from fato_desk.rules.character import Character, Role
from fato_desk.rules.names import closest, fold
from fato_desk.rules.refusal import Cause, Refusal
from fato_desk.ui.destinations import ToTable
from fato_desk.ui.look import theme
from fato_desk.ui.widgets.buttons import Button, key_name
from fato_desk.ui.widgets.fields import TextField
from fato_desk.ui.widgets.keeping import KeptFields
from fato_desk.ui.widgets.layout import ShortLabel, column, label, row
from fato_desk.ui.widgets.overlays import Popover
from fato_desk.ui.widgets.page import Page
from fato_desk.wording.figures import listed
from fato_desk.wording.language import _

_MOST_IN_VIEW = 8


def proposed_name(campaign: Campaign) -> str:
    name = _("Giocata of {day}", day=format(date.today(), "%d/%m/%Y"))
    alike = sum(each.name.startswith(name) for each in campaign.all(Giocata))
    return f"{name} ({alike + 1})" if alike else name


class StartForm(Popover):
    def __init__(self, page: Page, proposed: Sequence[str], scene: Scene | None = None) -> None:
        """With a `scene`, the giocata opens on it."""
        super().__init__(page, _("New giocata"), _("Start"), about=None)
        campaign, self._desk, self._scene = page.campaign, page.desk, scene
        self.name = TextField(name=_("Name of the giocata"))
        self.name.setText(campaign.get(Quest, scene.quest).name if scene else proposed_name(campaign))
        self._proposed = proposed
        self._roster = sorted(
            (each for each in campaign.roster() if not each.archived),
            key=lambda each: (each.id not in proposed, each.role),
        )
        self.typed = TextField(_("Write their names, with commas between, or tick them"), _("Who takes part"))
        self.typed.edited.connect(self._tick_the_typed)
        self.people, self.cast = QListWidget(), ShortLabel(role="strong").filling()
        self.people.setAccessibleName(_("Who takes part"))
        self.people.setFixedHeight(theme.CONTROL_HEIGHT * min(_MOST_IN_VIEW, len(self._roster)) + 6)
        self.people.setSelectionMode(QListWidget.SelectionMode.NoSelection)
        self.people.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        for character in self._roster:
            item = QListWidgetItem(
                character.name + ("" if character.role is Role.PG else "  (PNG)"), self.people
            )
            item.setSizeHint(QSize(0, theme.CONTROL_HEIGHT))
        self._tick(proposed)
        self.people.itemChanged.connect(self._name_the_cast)
        everyone = Button(_("Every PG"), lambda: self._tick(campaign.active_pgs()), "quiet")
        cast = row((self.cast, 1), everyone, Button(_("Nobody"), lambda: self._tick(()), "quiet"), gap=0)
        self.kept = KeptFields(page.desk.typed, "start", name=self.name, cast=self.typed)
        self.open(
            column(self.name, self.typed, cast, self.people, label(self._hint(), "small", wrap=True)),
            self.name,
        )

    def _hint(self) -> str:
        campaign = self._desk.campaign
        hint = _("Anyone can join or leave later. Whoever posts in the chat is offered a seat.")
        if live := campaign.live:
            return f"{hint} {_('“{name}” will be paused.', name=live.name)}"
        if posts.stays_behind(campaign):
            return (
                hint
                + " "
                + _("The Esito left unsent stays with its giocata: {key} finds it.", key=key_name("Ctrl+K"))
            )
        return hint

    def _find(self, name: str) -> Character | None:
        by_name = {each.name: each for each in self._roster}
        begun = [each for each in self._roster if fold(each.name).startswith(fold(name))]
        return by_name.get(closest(name, by_name) or "") or (begun[0] if len(begun) == 1 else None)

    def _names_typed(self) -> dict[str, Character | None]:
        pieces = newcomers.pieces_of(self._desk.campaign, self.typed.text())
        known = {fold(each.name) for each in self._roster}
        names = (
            name for piece in pieces for name in ([piece] if fold(piece) in known else piece.split(" e "))
        )
        return {name: self._find(name) for name in names}

    def _tick_the_typed(self) -> None:
        typed = self._names_typed()
        self._tick([each.id for each in typed.values() if each] if typed else self._proposed)

    def _tick(self, ids: Sequence[str]) -> None:
        for place, each in enumerate(self._roster):
            self.people.item(place).setCheckState(
                Qt.CheckState.Checked if each.id in ids else Qt.CheckState.Unchecked
            )
        self._name_the_cast()

    def _ticked(self) -> list[Character]:
        """Those whose names were typed come in that order, which is the order of play."""
        states = (self.people.item(place).checkState() for place in range(self.people.count()))
        ticked = [
            each for each, state in zip(self._roster, states, strict=True) if state is Qt.CheckState.Checked
        ]
        typed = [each for each in self._names_typed().values() if each in ticked]
        return sorted(ticked, key=lambda each: typed.index(each) if each in typed else len(typed))

    def _name_the_cast(self) -> None:
        self.cast.setText(listed(each.name for each in self._ticked()) or _("Nobody is ticked yet"))

    def accept(self) -> None:
        def start(draft: Draft) -> None:
            if unknown := [name for name, found in self._names_typed().items() if found is None]:
                raise Refusal(Cause.NOT_ON_THE_ROSTER, name=unknown[0])
            giocate.start(draft, self.name.text(), [each.id for each in self._ticked()])
            if self._scene:
                playing.play(draft, self._scene.id)

        def started(step: Step) -> None:
            self.dismiss()
            if self._scene:
                self._desk.go_to(ToTable(), step)

        self._desk.run(start, started)
