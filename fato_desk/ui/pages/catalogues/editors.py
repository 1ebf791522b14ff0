"""The four catalogues: what each entry's form holds, and how its list sums it up."""

from collections.abc import Callable
from typing import Any, NamedTuple

from PySide6.QtWidgets import QFormLayout

from fato_desk.campaign.model.state import Campaign
from fato_desk.campaign.model.validation import BOUNDS
from fato_desk.rules.abilities import Ability, Origine
from fato_desk.rules.characteristics import Characteristic
from fato_desk.rules.check import Degree
from fato_desk.rules.effects import Effect
from fato_desk.rules.melee import Action, ActionKind
from fato_desk.ui.forms.effects import add_effect_fields
from fato_desk.ui.widgets.choices import Choice, Tick
from fato_desk.ui.widgets.compound import ManyChoice, ModifiersField, ScopeField
from fato_desk.ui.widgets.fields import LongText, NumberField, TextField
from fato_desk.ui.widgets.form import Form
from fato_desk.ui.widgets.layout import add_line, column, label, row
from fato_desk.wording import breakdowns
from fato_desk.wording.figures import capital
from fato_desk.wording.language import N_, _
from fato_desk.wording.terms import field_name, term, title

# Adds the fields, and returns what adapts them to the entry being shown.
Build = Callable[[Form, QFormLayout], Callable[[Campaign, Any], None] | None]


class Editor(NamedTuple):
    name: str
    new: str
    purpose: str
    holders: str  # how a change bears on those who have the entry
    build: Build
    summary: Callable[[Campaign, Any], tuple[str, str]]  # the list's detail and tag


def _number(form: Form, kind: type, field: str) -> NumberField:
    return form.add(field, NumberField(field, BOUNDS[kind][field]))


def _ability(form: Form, lines: QFormLayout) -> Callable[[Campaign, Ability], None]:
    def labelled(*fields: str) -> list[Any]:
        return [
            part
            for field in fields
            for part in (_number(form, Ability, field), label(field_name(field) + "  ", "muted"))
        ]

    description = form.add("description", LongText())
    description.setFixedHeight(64)
    add_line(lines, _("Description"), description)
    add_line(lines, field_name("cost_pe"), _number(form, Ability, "cost_pe"))
    kinds = [(False, _("Passive: it always applies")), (True, _("Active: it is used through a Test"))]
    primaries = [(None, _("Any characteristic")), *((each, term(each)) for each in Characteristic)]
    kind, primary = (
        form.add("active", Choice(_("Kind"), kinds)),
        form.add("characteristic", Choice(_("Characteristic"), primaries)),
    )
    add_line(lines, _("Kind"), row((kind, 1), (primary, 1)))
    bonus, scope = (
        _number(form, Ability, "bonus"),
        form.add("scope", ScopeField(_("Every Test of its characteristic"))),
    )
    add_line(lines, field_name("bonus"), row(bonus, label(_("to"), "muted"), (scope, 1)))
    add_line(lines, _("Raises"), row(*labelled("maestria", "vitalita", "mobilita"), None))
    first_active = lines.rowCount()
    costs = (
        _number(form, Ability, "cost_pm"),
        label("PM  ", "muted"),
        _number(form, Ability, "cost_energia"),
        label(field_name("energia"), "muted"),
    )
    add_line(lines, _("Each use costs"), row(*costs, None))
    uses = (_number(form, Ability, "uses"), label(_("0 is without limit") + "  ", "muted"))
    ticks = (
        form.add("combat", Tick(_("Combat ability"))),
        form.add("free", Tick(_("Free of the one-per-turno rule"))),
    )
    add_line(lines, field_name("uses"), row(*uses, None))
    add_line(lines, "", column(*ticks, gap=0))
    for degree in Degree:
        add_line(lines, title(degree), form.add(degree, TextField(_("What to tell the players (optional)"))))

    def adapt(_campaign: Campaign, ability: Ability) -> None:
        for line in range(first_active, lines.rowCount()):
            lines.setRowVisible(line, ability.active)

    return adapt


def _origine(form: Form, lines: QFormLayout) -> Callable[[Campaign, Origine], None]:
    add_line(lines, _("Characteristics"), form.add("modifiers", ModifiersField()))
    add_line(lines, _("Starting abilities"), abilities := form.add("abilities", ManyChoice("", "—")))
    return lambda campaign, _entry: abilities.offer_many(
        [(each.id, each.name, each.name) for each in campaign.by_name(Ability)]
    )


def _action(form: Form, lines: QFormLayout) -> None:
    add_line(lines, _("Kind"), form.add("kind", Choice("", [(each, title(each)) for each in ActionKind])))
    for field in ("cost_pm", "attack_dice", "parry_dice", "sure_parries", "next_attack_loss", "next_dodge"):
        add_line(lines, field_name(field), _number(form, Action, field))
    add_line(lines, "", form.add("no_dodge", Tick(_("No dodging in the next defence"))))


def _origine_summary(campaign: Campaign, origine: Origine) -> tuple[str, str]:
    abilities = (each.name for each in campaign.existing(Ability, origine.abilities))
    return breakdowns.commas(breakdowns.modifiers(origine.modifiers), *abilities), ""


_KEEP_THEIR_COPY = N_("What {people} already got stays as it is: a change here counts from now on.")

EDITORS: dict[Any, Editor] = {
    Ability: Editor(
        N_("Abilities"),
        N_("New ability"),
        N_(
            "The game's list of abilities is not known here. "
            "Enter the ones you use, with their cost and what they do."
        ),
        N_("Owned by {people}. Changing or deleting it does the same on their sheets."),
        _ability,
        lambda _campaign, ability: (breakdowns.ability_does(ability), f"{ability.cost_pe} PE"),
    ),
    Origine: Editor(
        N_("Origini"),
        N_("New Origine"),
        N_("An Origine gives a new character a bonus to a characteristic, and its starting abilities."),
        _KEEP_THEIR_COPY,
        _origine,
        _origine_summary,
    ),
    Action: Editor(
        N_("Actions"),
        N_("New action"),
        N_("The moves of a Scontro, with their cost in PM. The game's list is known only in part."),
        _KEEP_THEIR_COPY,
        _action,
        lambda _campaign, action: (
            capital(breakdowns.action_does(action)) or _("No effect"),
            f"{action.cost_pm} PM",
        ),
    ),
    Effect: Editor(
        N_("Effects"),
        N_("New effect"),
        N_(
            "Potions, wounds and conditions that come up often. "
            "At the table, E puts one on the selected rows."
        ),
        _KEEP_THEIR_COPY,
        add_effect_fields,
        lambda _campaign, effect: (breakdowns.effect_does(effect), term(effect.kind)),
    ),
}
