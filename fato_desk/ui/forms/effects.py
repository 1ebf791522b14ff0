from collections.abc import Callable
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFormLayout

from fato_desk.campaign.model.draft import Draft, require_someone
from fato_desk.campaign.model.records import new_id
from fato_desk.campaign.model.validation import BOUNDS
from fato_desk.campaign.roster import catalogue, effects
from fato_desk.campaign.secrets import untold
from fato_desk.rules.character import Character
from fato_desk.rules.effects import Duration, Effect, EffectKind
from fato_desk.rules.names import fold, matches
from fato_desk.ui.desk import Operation
from fato_desk.ui.destinations import ToCatalogues
from fato_desk.ui.widgets.buttons import ENTER_KEYS, Button, MenuButton, MenuItem, key_name
from fato_desk.ui.widgets.choices import Choice, Tick
from fato_desk.ui.widgets.compound import ModifiersField, ScopeField
from fato_desk.ui.widgets.fields import NumberField, TextField
from fato_desk.ui.widgets.form import Form
from fato_desk.ui.widgets.keeping import KeptFields
from fato_desk.ui.widgets.layout import add_line, boxed, column, form_layout, label, row
from fato_desk.ui.widgets.lists import Listed, NameList
from fato_desk.ui.widgets.overlays import Popover
from fato_desk.ui.widgets.page import Page
from fato_desk.ui.widgets.tabbing import OWN_ORDER
from fato_desk.wording import breakdowns
from fato_desk.wording.figures import listed, signed
from fato_desk.wording.language import _
from fato_desk.wording.terms import title


def add_effect_fields(form: Form, lines: QFormLayout) -> None:
    bounds = BOUNDS[Effect]
    add_line(lines, _("Characteristics"), form.add("modifiers", ModifiersField()))
    duration = form.add("duration", Choice(_("Lasts"), [(each, title(each)) for each in Duration]))
    turni = form.add("turni", NumberField("turni", bounds["turni"]))
    counted = boxed(row(turni, label(_("turni"), "muted")))
    in_days = boxed(row(form.add("days", NumberField("days", bounds["days"])), label(_("days"), "muted")))
    add_line(lines, _("Lasts"), row((duration, 1), counted, in_days))
    bonus, scope = form.add("bonus", NumberField("bonus", bounds["bonus"])), ScopeField(_("Every Test"))
    add_line(lines, _("Bonus / Malus"), row(bonus, label(_("to"), "muted"), (form.add("scope", scope), 1)))
    changes = [
        form.add(field, TextField("−1d4, +2", _("{gauge} each turno", gauge=name)))
        for field, name in (("vitalita_per_turn", "PV"), ("mobilita_per_turn", "PM"))
    ]
    pool = label(_("Dice in the pool"), "muted"), form.add("dice", NumberField("dice", bounds["dice"]))
    tolls = row(label("PV", "muted"), (changes[0], 1), label("PM", "muted"), (changes[1], 1), *pool)
    add_line(lines, _("Each turno"), tolls)
    kind = form.add("kind", Choice(_("Kind"), [(each, title(each)) for each in EffectKind]))
    secret = form.add("secret", Tick(_("Secret")))
    secret.setToolTip(
        _("The players are told nothing of it until you reveal it ({key})", key=key_name("Shift+Return"))
    )
    add_line(lines, _("Kind"), row((kind, 1), secret))
    kind.currentIndexChanged.connect(lambda: secret.setEnabled(not kind.read().innate))

    def show_turni() -> None:
        counted.setVisible(duration.read() is Duration.TURNI)
        in_days.setVisible(duration.read() is Duration.DAYS)

    duration.currentIndexChanged.connect(show_turni)
    counted.hide()
    in_days.hide()


def removable(page: Page, ids: list[str]) -> list[MenuItem]:
    """Return a menu line for each effect that can be taken off them."""
    people = page.campaign.existing(Character, ids)
    items: list[MenuItem] = []
    for character in people:
        owner = f"{character.name}: " if len(people) > 1 else ""
        for effect in character.state.effects:
            if not effect.kind.innate:
                remove = partial(effects.remove_effect, character=character.id, effect=effect)
                items.append((owner + effect.name, partial(page.desk.run, remove)))
        for name in dict.fromkeys(part.name for part in character.state.leftovers):
            drop = partial(effects.remove_leftovers, character=character.id, name=name)
            items.append((owner + name, partial(page.desk.run, drop)))
    return items


def revealable(page: Page, ids: list[str]) -> list[MenuItem]:
    """Return a menu line for each effect and item that the players have not been told of."""
    found: list[tuple[str, Operation]] = []
    for owner in page.campaign.existing(Character, ids):
        for effect in (each for each in owner.state.effects if each.secret):
            disclose = partial(untold.disclose_effect, character=owner.id, effect=effect)
            found.append((f"{owner.name}: {effect.name}", disclose))
        surplus = page.campaign.untold(owner.id).surplus
        names = {fold(each.item): each.item for each in page.campaign.untold(owner.id).changes}
        for name in (name for key, name in names.items() if surplus[key]):
            text = f"{owner.name}: {signed(surplus[fold(name)])} {name}"
            found.append((text, partial(untold.disclose_item, character=owner.id, name=name)))
    return [(text, partial(page.desk.run, operation)) for text, operation in found]


class EffectForm(Popover):
    def __init__(self, page: Page, people: Callable[[], list[str]]) -> None:
        def someone_is_there() -> str:
            require_someone(each.id for each in page.campaign.existing(Character, people()))
            return ""

        super().__init__(page, "", _("Apply"), about=someone_is_there)
        page.desk.changed.connect(self.follow)
        self._desk, self._people = page.desk, people
        self.name = TextField(_("Its name: a new one, or one from the list"), _("Name of the effect"))
        self.known = NameList(_("Reusable effects"))
        self.known.setFixedHeight(124)
        self.known.steer_from(self.name)
        self.keep = Tick(_("Keep it in the list"))
        self.form = Form(self)
        lines = form_layout()
        add_effect_fields(self.form, lines)
        self.name.edited.connect(self._offer)
        self.known.picked.connect(self._show)
        self.known.itemDoubleClicked.connect(self.accept)
        self._shown: str | None = ""
        self._borne = partial(removable, page)
        self._take_off = MenuButton(_("Take off an effect"), lambda: self._borne(people()))
        catalogue_button = Button(_("Catalogue"), partial(page.desk.go_to, ToCatalogues(Effect)), "quiet")
        fields = {"name": self.name, "reusable": self.keep, **self.form.fields}
        modifiers = fields.pop("modifiers").parts
        self.kept = KeptFields(page.desk.typed, "give effect", **fields, **modifiers)
        body = column(row((self.name, 1), catalogue_button), self.known, lines)
        self.open(body, self.name, self._take_off, self.keep)
        self.setProperty(OWN_ORDER, [catalogue_button, self.name])
        self._offer()
        self.follow()

    def follow(self) -> None:
        people = self._desk.campaign.existing(Character, self._people())
        self.title.setText(_("Effect on {people}", people=listed(each.name for each in people)))
        self._take_off.setVisible(bool(self._borne(self._people())))

    def _offer(self) -> None:
        typed = self.name.text().strip()
        every = self._desk.campaign.by_name(Effect)
        found = sorted(
            (each for each in every if matches(typed, each.name)),
            key=lambda each: not fold(each.name).startswith(fold(typed)),
        )
        lines = [Listed(each.id, each.name, tag=breakdowns.effect_does(each)[:44]) for each in found]
        if typed and all(fold(each.name) != fold(typed) for each in found):
            lines.append(Listed(None, _("New: {name}", name=typed)))
        # Only the start of a name picks from the list: "Ferita" must not turn into "Arto ferito".
        chosen = found[0].id if typed and found and fold(found[0].name).startswith(fold(typed)) else None
        self.known.offer(lines, chosen)
        self.known.setVisible(bool(every))
        self._show(chosen)

    def _show(self, id: str | None) -> None:
        if id != self._shown:
            self._shown = id
            effect = self._desk.campaign.find(Effect, id) or Effect("", "")
            self.form.fill(lambda field: getattr(effect, field))

    def event(self, event: QEvent) -> bool:
        if (
            isinstance(event, QKeyEvent)
            and event.type() == QEvent.Type.KeyPress
            and event.key() in ENTER_KEYS
        ):
            is_shifted = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
            self.form.fields["secret"].fill(is_shifted or self.form.read("secret"))
        return super().event(event)

    def accept(self) -> None:
        def give(draft: Draft) -> None:
            known = draft.find(Effect, self._shown) or Effect(new_id(), self.name.text())
            effect = replace(known, **self.form.read_all())
            if self.keep.read():
                catalogue.save_entry(draft, effect)
            effects.give_effect(draft, self._people(), effect)

        self._desk.run(give, self.dismiss)
