"""Unfinished text is kept under names that no label, language or upgrade changes."""

import json

import pytest
from PySide6.QtWidgets import QPushButton, QWidget

from fato_desk import demo as demo_campaign
from fato_desk import paths
from fato_desk.rules.character import Character
from fato_desk.ui.destinations import ToPrep
from fato_desk.ui.forms.belongings import BelongingsForm
from fato_desk.ui.forms.cast import StartForm
from fato_desk.ui.forms.cover import CoverForm
from fato_desk.ui.forms.effects import EffectForm
from fato_desk.ui.forms.giocata import GiocataForm
from fato_desk.ui.forms.item import ItemForm
from fato_desk.ui.forms.training import TrainingForm
from fato_desk.ui.pages.table.giocata_forms import CloseForm
from fato_desk.ui.pages.table.joining import JoinForm
from fato_desk.ui.typed_text import TypedText
from fato_desk.ui.widgets.choices import Choice, Tick
from fato_desk.ui.widgets.fields import LongText, NumberField, TextField
from fato_desk.ui.widgets.form import StoringForm
from fato_desk.ui.widgets.keeping import KeptFields
from fato_desk.ui.widgets.overlays import Popover
from fato_desk.wording import language
from tests.ui.fato import settle
from tests.ui.tour import tour

# Each field is named by the widget that holds it, and by its attribute there.
NOT_KEPT = {
    # A search, a die or an amount would mislead if it came back later.
    "AmountPrompt.amount",
    "CataloguesPage.search",
    "CharactersPage.search",
    "CorrectionBar.amount",
    "JournalPage.search",
    "RollCorrectionForm.damage",
    "RollCorrectionForm.dice",
    "RollPanel.die",
    "TreatmentMode.heals",
    "SearchForm.search",
    "TramePage.search",
    # The what-ifs of a forecast are not kept.
    "CombatantLine.damage",
    "Obstacle.fields",
    "_SideEditor.adding",
    # These are written back into the field that they explain, or are read from it again.
    "ItemLine.damage",
    "ItemLine.singular",
    "NewcomerLine.name",
    # This belongs to no campaign.
    "Preferences.chat_prefix",
}


@pytest.fixture
def path(tmp_path):
    demo_campaign.build(path := tmp_path / "played.fato")
    return path


@pytest.fixture
def registered(monkeypatch):
    """It collects the fields that are given to any `KeptFields` or `StoringForm`."""
    fields, init, add = [], KeptFields.__init__, StoringForm.add
    monkeypatch.setattr(
        KeptFields, "__init__", lambda *args, **named: fields.extend(named.values()) or init(*args, **named)
    )
    monkeypatch.setattr(
        StoringForm, "add", lambda form, name, field: fields.append(field) or add(form, name, field)
    )
    return fields


def name_of(field):
    holder = field
    while holder := holder.parentWidget():
        for attribute, value in vars(holder).items():
            if value is field or (isinstance(value, dict) and field in value.values()):
                return f"{type(holder).__name__}.{attribute}"
        for form in holder.children():
            for name, value in getattr(form, "fields", {}).items():
                if value is field and not isinstance(form, QWidget):
                    return f"{type(holder).__name__}.{name}"
    return field.accessibleName()


def an_item(fato):
    return fato.campaign.get(Character, "dorrek").items[0].id


def everywhere(fato):
    yield from tour(fato)
    yield ItemForm(fato.page, "dorrek", an_item(fato), None)
    yield TrainingForm(fato.page, "dorrek")
    yield BelongingsForm(fato.page, lambda: ["dorrek"], lambda: None)


def test_every_text_field_is_kept_or_declared_not_to_be(registered, demo):
    unkept = set()
    for _place in everywhere(demo):
        for field in demo.window.findChildren(QWidget):
            is_text = isinstance(field, TextField | LongText) and not isinstance(field, NumberField)
            if is_text and not field.isReadOnly() and field not in registered:
                unkept.add(name_of(field))
        for form in demo.window.findChildren(Popover):
            if form.kept:  # its words must not come back without its figures and ticks
                fields = [each for kind in (NumberField, Choice, Tick) for each in form.findChildren(kind)]
                unkept |= {name_of(each) for each in fields if each not in registered}
    assert sorted(unkept - NOT_KEPT) == []


def test_rewording_every_label_loses_nothing(fato, path, monkeypatch):
    fato.launch(path)
    fato.type("eMorso")
    fato.fill(fato.form.form.fields["bonus"], "-2")
    fato.fill(fato.form.form.fields["vitalita_per_turn"], "-1d")
    fato.choose(fato.form.form.fields["duration"], fato.form.form.fields["duration"].itemText(1))
    fato.click(fato.form.form.fields["secret"])
    typed = fato.form.form.read_all()
    fato.press("Esc")
    fato.type("yLa chiave")
    fato.quit()

    class Reworded:
        def gettext(self, text):
            return f"{text} bis"

        def ngettext(self, one, many, n):
            return one if n == 1 else many

    monkeypatch.setattr(language, "_catalogue", lambda _language: Reworded())
    fato.launch(path)
    assert fato.page.note.text.accessibleName() == "A new note bis"
    assert fato.page.note.text.text() == "La chiave"
    fato.press("E")
    assert (fato.form.name.text(), fato.form.form.read_all()) == ("Morso", typed)


def test_a_text_field_and_a_checkable_button_outlive_the_app(qapp, tmp_path):
    def start():
        typed, purpose, secret = TypedText(None, tmp_path / "typed"), TextField(), QPushButton(checkable=True)
        KeptFields(typed, "roll", purpose=purpose, secret=secret).restore()
        return typed, purpose, secret

    typed, purpose, secret = start()
    purpose.insert("Ascoltare")
    secret.click()
    typed.save()
    typed, purpose, secret = start()
    assert (purpose.text(), secret.isChecked()) == ("Ascoltare", True)
    purpose.fill("")
    secret.setChecked(False)
    typed.save()
    typed, purpose, secret = start()
    assert (purpose.text(), secret.isChecked()) == ("", False)


def launch_after_upgrade(fato, path, old):
    """In the old keys, GIOCATA and ITEM stand for ids that the demo makes anew each time."""
    fato.launch(path)
    text = json.dumps(old).replace("GIOCATA", fato.campaign.live.id).replace("ITEM", an_item(fato))
    fato.quit()
    (file := paths.typed_text_file(path)).parent.mkdir(parents=True, exist_ok=True)
    file.write_text(text)
    fato.launch(path)


def test_what_the_first_release_kept_on_pages_comes_back(fato, path):
    old = {
        "TablePage/Nuova nota": "al tavolo",
        "JournalPage/Nuova nota": "nel diario",
        "OddsPage/Punteggi liberi": "3 4",
        "agguato/Nuovo Test": "Saltare",
        "agguato/Aggiungi dei PNG": "2 Lu",
        "items/dorrek/Nuovi oggetti": "Corda",
        "ledger/dorrek/PE": "5",
        "ledger/dorrek/Motivo": "bravo",
        "sheet/dorrek/damage": "1d6 + fuoco",
    }
    launch_after_upgrade(fato, path, old)
    fields = [fato.page.note.text, fato.space.built("journal").note.text]
    fato.space.show_page("odds")
    fields.append(fato.page.view.party.scores)
    fato.space.go_to(ToPrep("agguato"))
    settle()
    fields += [fato.page.scene.checks.adding, fato.page.scene.fight.adding]
    fato.press("Ctrl+2")
    fato.pick((page := fato.page).list, "Dorrek")
    fato.click(page.tabs.buttons[page.ledger])
    fato.click(page.sheet.holdings.items.add)
    fields += [fato.form.pane.entry, page.ledger.amount, page.ledger.reason, page.sheet.form.fields["damage"]]
    assert [field.text() for field in fields] == list(old.values())


def shown(field):
    if isinstance(field, Tick):
        return "x" * field.isChecked()
    return field.currentText() if type(field) is Choice else field.typed_text()


def effect_form(fato):
    form = EffectForm(fato.page, lambda: ["dorrek"])
    modifiers, *others = (field for name, field in form.form.fields.items() if name != "days")
    return [form.name, *modifiers.parts.values(), *others, form.keep]


def item_form(fato):
    form = ItemForm(fato.page, "dorrek", an_item(fato), None)
    return [*form.form.fields.values(), form.ranged]


def join_form(fato):
    form = JoinForm(fato.page, [], lambda _ids: None)
    return [form.wanted, form.copies, form.hidden, form.cover]


def training_form(fato):
    form = TrainingForm(fato.page, "dorrek")
    return [form.ability, form.teacher, form.cost, form.turni]


def close_form(fato):
    form = CloseForm(fato.page)
    return [form.prize_to, list(form.rewards.values())[1][0], form.rewards["dorrek"][1]]


OLD_FORMS = {
    "EffectForm/": (effect_form, {
        "Nome dell'effetto": "Morso", "0 Forza": "1", "1 Destrezza": "2", "2 Resistenza": "3", "3 Mira": "4",
        "4 Percezione": "5", "5 Intuizione": "6", "6 Durata": "For some turni", "7 Turni": "7",
        "8 Bonus / Malus": "-2", "9 Si applica a": "forza", "PV a ogni turno": "-1d", "PM each turno": "+2",
        "10 Dadi": "-1", "11 Tipo": "Wound", "12 ": "x", "13 ": "x",
    }),
    "ItemForm/dorrekITEM": (item_form, {
        "Nome": "Ascia", "0 Quantità": "3", "Nota": "rotta", "Danno": "1d", "3 Gittata utile, in metri": "9",
        "1 Mano": "Shield", "5 Copre": "testa", "Protezione per tipo di danno": "3 l", "4 Protezione": "2",
        "7 ": "x", "6 Effetto": "—", "Cura": "1d4", "2 ": "x",
    }),
    "JoinForm/GIOCATA": (join_form, {
        "Chi entra": "3 Lupi", "0 Copie": "4", "1 ": "x", "Nome di copertura": "Ombra",
    }),
    "TrainingForm/dorrek": (training_form, {
        "Abilità": "Nuoto", "Maestro": "Ivo", "0 Costo in PE": "8", "1 Turni": "9",
    }),
    "CloseForm/GIOCATA": (close_form, {"0 Ricompensa": "shared out", "2 PE": "9", "Motivo: Dorrek": "bravo"}),
    "StartForm/": (lambda fato: [StartForm(fato.page, []).name], {"Nome della giocata": "Sera"}),
    "RenameForm/GIOCATA": (
        lambda fato: [GiocataForm(fato.page, fato.campaign.live_id).name], {"Nome della giocata": "Notte"},
    ),
    "CoverForm/GIOCATAcapo": (lambda fato: [CoverForm(fato.page, ["capo"]).name], {"Nome di copertura": "X"}),
}  # fmt: skip


@pytest.mark.parametrize("scope", OLD_FORMS)
def test_what_the_first_release_kept_in_forms_comes_back(fato, path, scope):
    open_form, old = OLD_FORMS[scope]
    launch_after_upgrade(fato, path, {f"{scope}/{label}": text for label, text in old.items()})
    assert [shown(field) for field in open_form(fato)] == list(old.values())
