"""This form is for those who would rather not type an item's details in brackets."""

from collections.abc import Callable

from msgspec.structs import replace

from fato_desk.campaign.model.draft import Draft
from fato_desk.campaign.model.validation import BOUNDS
from fato_desk.campaign.roster import belongings
from fato_desk.rules.effects import Effect
from fato_desk.rules.items import Item, Location
from fato_desk.rules.melee import OffHand
from fato_desk.ui.widgets.choices import Choice, Tick
from fato_desk.ui.widgets.compound import ManyChoice
from fato_desk.ui.widgets.fields import NumberField, TextField
from fato_desk.ui.widgets.form import Form
from fato_desk.ui.widgets.keeping import KeptFields
from fato_desk.ui.widgets.layout import add_line, column, form_layout, label, row
from fato_desk.ui.widgets.overlays import Popover
from fato_desk.ui.widgets.page import Page
from fato_desk.wording import breakdowns, item_lines
from fato_desk.wording.language import _
from fato_desk.wording.terms import field_name, term, title


class ItemForm(Popover):
    def __init__(self, page: Page, owner: str, id: str, then: Callable[[], object] | None) -> None:
        item = self._item = belongings.carried(page.campaign, owner, id)
        super().__init__(
            page, item.name, _("Apply"), about=lambda: owner + belongings.carried(page.campaign, owner, id).id
        )
        self._desk, self._character, self._then = page.desk, owner, then
        self.form, lines, bounds = Form(self), form_layout(), BOUNDS[Item]
        add = self.form.add
        name = add("name", TextField(name=field_name("name")))
        add_line(
            lines,
            field_name("name"),
            row((name, 1), label("×", "muted"), add("quantity", NumberField("quantity", bounds["quantity"]))),
        )
        if item.singular:
            add_line(lines, _("One is"), add("singular", TextField(name=_("What one of them is called"))))
        add_line(lines, _("Note"), add("note", TextField(name=_("Note"))))
        add_line(
            lines,
            _("Damage"),
            add("profiles", TextField("1d6+2 lacerazione / 1d4 penetrazione", _("Damage"))),
        )
        hands = [
            (None, _("In the off hand: choose the penalty each time")),
            *((each, title(each)) for each in OffHand),
        ]
        reach = add("range", NumberField("range", bounds["range"], optional=True))
        self.ranged = Tick(_("Ranged"))
        add_line(
            lines,
            _("Weapon"),
            row((add("off_hand", Choice(_("Hand"), hands)), 1), self.ranged, reach, label("m", "muted")),
        )
        covers = add("covers", ManyChoice(_("Covers"), _("Everywhere")))
        covers.offer_many([(each, term(each), term(each)) for each in Location])
        against = add("against", TextField(_("By type: 3 lacerazione"), _("Protection by type")))
        add_line(
            lines,
            field_name("protection"),
            row(
                add("protection", NumberField("protection", bounds["protection"])), (covers, 1), (against, 1)
            ),
        )
        known = [
            *filter(None, [item.effect]),
            *(each for each in page.campaign.by_name(Effect) if not each.kind.innate),
        ]
        effects = [
            (None, "—"),
            *((each, breakdowns.named(each.name, breakdowns.effect_does(each))) for each in known),
        ]
        used_up = add("used_up", Tick(_("When used up")))
        used_up.setToolTip(_("Otherwise its effect lasts while it is equipped"))
        add_line(lines, _("Effect"), row((add("effect", Choice(_("Effect"), effects)), 1), used_up))
        add_line(lines, _("Heals"), add("heals", TextField("1d6", _("Heals"))))
        as_text = {
            "profiles": " / ".join(f"{each.formula} {each.damage_type}".strip() for each in item.profiles),
            "against": ", ".join(f"{points} {kind}" for kind, points in item.against.items()),
            "range": item.range or None,
        }
        self.form.fill(lambda field: as_text.get(field, getattr(item, field)))
        self.ranged.fill(item.range is not None)
        self.kept = KeptFields(page.desk.typed, "edit item", **self.form.fields, ranged=self.ranged)
        self.open(column(lines), name)

    def accept(self) -> None:
        def edit(draft: Draft) -> None:
            values = self.form.read_all()
            values["profiles"] = item_lines.parse_profiles(values["profiles"])
            values["against"] = item_lines.parse_by_type(values["against"])
            values["range"] = (
                values["range"] or 0
                if self.ranged.read() or values["range"] not in (None, self._item.range)
                else None
            )
            belongings.edit(draft, self._character, replace(self._item, **values))

        if self._desk.run(edit, self.dismiss) and self._then:
            self._then()
