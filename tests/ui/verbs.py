"""What the Fato does and sees, in the game's words.

Each verb presses the real keys, or clicks, through the driver in `fato.py`. Its keys go to whatever has the
focus, as a person's would, so a verb of the table does nothing useful while a text field is being typed in.
When a key or a widget changes, this is the file to mend.
"""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QLabel

from fato_desk.campaign.rolls.suggestions import RollTab
from fato_desk.rules.abilities import Ability
from fato_desk.rules.characteristics import Characteristic
from fato_desk.rules.effects import Duration
from fato_desk.rules.melee import Move
from fato_desk.rules.ranged import Hindrance
from fato_desk.wording.figures import listed, percent
from fato_desk.wording.language import _
from fato_desk.wording.terms import title

_PAGE_KEYS = {
    "table": "Ctrl+1",
    "characters": "Ctrl+2",
    "trame": "Ctrl+3",
    "prep": "Ctrl+4",
    "odds": "Ctrl+5",
    "journal": "Ctrl+6",
    "catalogues": "Ctrl+7",
}
_KINDS_OF_ROLL = dict(zip(RollTab, ["Test", "Scontro", "ranged", "Medicare"], strict=True))


def _number_key(options, chosen):
    return str(list(options).index(chosen) + 1)


def _place_of(start, texts):
    places = [place for place, text in enumerate(texts) if text.startswith(start)]
    assert places, f"{start!r} is not among {texts}"
    return places[0]


def _lines_of_the_open_list():
    return [each.text().split("\t")[0] for each in QApplication.activePopupWidget().actions()]


def _in_tab_order(values, fields, blank):
    """Return what to type in each field, as far as the last one that has a value."""
    last = max((fields.index(name) for name in values), default=-1)
    return [values.get(name, blank) for name in fields[: last + 1]]


class WindowVerbs:
    """These work on any page, or before a campaign is open."""

    def confirm(self):
        self.press("Return")

    def escape(self):
        """Close the form or list that is open, or go from a field back to the rows."""
        self.press("Esc")

    def type_fields(self, *values):
        """Type in the field that has the focus and in those that Tab leads to, without confirming."""
        self.type("\t".join(map(str, values)))

    def answer(self, *values):
        """Type what the window is asking for, one value to a field, and confirm it."""
        self.type_fields(*values)
        self.confirm()

    def enter(self, field, value):
        """Replace what a field holds, and confirm it."""
        self.fill(field, str(value))
        self.confirm()

    def leave_field(self):
        self.press("Tab")

    def fill_and_leave(self, field, value):
        self.fill(field, str(value))
        self.leave_field()

    def undo(self, times=1):
        self.press("Ctrl+Z " * times)

    def redo(self, times=1):
        self.press("Ctrl+Y " * times)

    def overrule(self):
        """Do anyway what a rule has just forbidden."""
        self.press("Ctrl+Return")

    def open_page(self, name):
        self.press(_PAGE_KEYS[name])

    def click_link(self, text, start, place=0):
        """Click a link or a button in a page of text, by how it starts."""
        assert text.isVisible()
        links = [each for each in text.links if each.text.startswith(start)]
        assert links, f"{start!r} is not among {[each.text for each in text.links]}"
        QTest.mouseClick(text.viewport(), Qt.MouseButton.LeftButton, pos=text.point_of(links[place].start))
        self.settle()

    def open_search(self):
        self.press("Ctrl+K")

    def search(self, text):
        """Search everywhere, and go to the first thing found."""
        self.open_search()
        self.answer(text)

    def show_keys(self):
        self.press("F1")

    def open_preferences(self):
        self.press("Ctrl+,")

    def switch_to_italian(self):
        self.open_preferences()
        self.press("Down")  # from the system's language to the first in the list
        self.confirm()

    def toggle_stay_on_top(self):
        self.press("Ctrl+Shift+T")

    def create_campaign(self, name=""):
        """Name a campaign on the welcome page. Without a name, it takes the one proposed."""
        self.answer(name)

    def open_campaign(self, path):
        with self.choosing(path):
            self.press("Ctrl+O")

    def restart(self, **options):
        self.quit()
        self.launch(**options)


class SheetVerbs:
    """These write characters and the catalogues' entries."""

    def open_sheet(self):
        """Go from the selected row to its sheet."""
        self.press("F2")

    def new_pg(self):
        self.press("Ctrl+N")

    def new_png(self):
        self.press("Ctrl+Shift+N")

    def type_sheet(self, name, **values):
        """Type into a new sheet without confirming it. The values are `player`, scores and `damage`."""
        self.type_fields(name, *_in_tab_order(values, ["player", *Characteristic, "damage"], ""))

    def enter_sheet(self, name, scores, **values):
        """Type a whole new sheet, and confirm it."""
        self.type_sheet(name, **{str(each): scores[each] for each in Characteristic}, **values)
        self.confirm()

    def duplicate(self):
        self.press("Ctrl+D")

    def record_training(self, *, teacher, turni):
        """Fill in the form for a training that is open, and confirm it."""
        self.answer(teacher, turni)

    def new_entry(self, name):
        """Add an entry to the catalogue that is shown, and type its name."""
        self.press("Ctrl+N")
        self.type(name)

    def tick_in_list(self, *names):
        """Tick lines of the list that is open, each by its number, and close it."""
        for name in names:
            self.press(str(_place_of(name, _lines_of_the_open_list()) + 1))
        self.confirm()


class TableVerbs:
    """These run the giocata. Those that touch characters act on the selected rows."""

    def ask_for_new_giocata(self):
        self.press("Ctrl+G")

    def start_giocata(self, name=""):
        """Start a giocata. Without a name, it takes the one proposed."""
        self.ask_for_new_giocata()
        self.answer(name)

    def pause_giocata(self):
        self.press("Ctrl+P")

    def resume_giocata(self):
        self.press("Ctrl+R")

    def award_pe(self, pe, reason=None):
        """Fill in the first PG's line of the form that closes the giocata, and confirm the form."""
        self.answer(*([pe] if reason is None else [pe, reason]))

    def ask_who_joins(self):
        self.type("+")

    def add_foes(self, who, *, cover=None):
        """Bring PNGs to the table, by a name or by a count and a name, such as "3 Briganti"."""
        self.ask_who_joins()
        self.type(who)
        if cover:
            self.press("Tab Tab")  # past the tick that hides them
            self.type(cover)
        self.confirm()

    def start_scontro(self):
        self.press("Ctrl+S")

    def end_scontro(self):
        self.press("Ctrl+E")

    def forecast_scontro(self):
        self.press("Shift+F")

    def next_turn(self):
        self.press("N")

    def end_turno(self):
        self.press("F")

    def give_turn(self):
        self.press("G")

    def select_first_row(self):
        self.press("Home")

    def select_last_row(self):
        self.press("End")

    def leave_row_and_return(self):
        self.press("Up Down")

    def select_everyone(self):
        self.press("Ctrl+A")

    def select_next_waiting(self):
        """Select the next character who owes a roll."""
        self.press("W")

    def start_damage(self, typed=""):
        """Open the prompt for damage, and leave it unconfirmed."""
        self.press("D")
        self.type(str(typed))

    def damage(self, amount):
        self.start_damage(amount)
        self.confirm()

    def damage_by_mouse(self, amount):
        self.click(self.table.commands.damage.text())
        self.click(self.prompt.quick[amount - 1])

    def enter_amount(self, amount):
        """Type in the field that is already asking, as it is for a blow or a correction, and confirm it."""
        assert self.is_asking_amount or self.is_asking_damage or self.table.journal.correction.isVisible()
        self.answer(amount)

    def confirm_amount_by_mouse(self):
        self.click(self.prompt.confirm)

    def heal(self, amount):
        self.press("C")
        self.answer(amount)

    def spend_pm(self, amount):
        self.press("M")
        self.answer(amount)

    def start_spending_energia(self):
        self.press("P")

    def spend_energia(self, amount):
        self.start_spending_energia()
        self.answer(amount)

    def type_over_vitalita(self, typed):
        self.press("V")
        self.answer(typed)

    def type_over_pm(self, typed):
        self.press("Shift+V")
        self.answer(typed)

    def rest_party(self):
        self.press("Shift+R")

    def start_effect(self, name="", *, turni=None, secret=False, **figures):
        """Fill in the form for an effect, and leave it unconfirmed.

        A figure is a characteristic's modifier, or another field of the form, such as `bonus`.
        """
        self.press("E")
        modifiers = {str(each): figures.pop(each) for each in Characteristic if each in figures}
        self.type_fields(name, *_in_tab_order(modifiers, list(Characteristic), 0))
        fields = self.form.form.fields
        for field, figure in figures.items():
            self.fill(fields[field], str(figure))
        if secret:
            self.click(fields["secret"])
        if turni is not None:
            self.choose(fields["duration"], title(Duration.TURNI))
            self.fill(fields["turni"], str(turni))

    def give_effect(self, name, **details):
        """Put an effect on the selected rows. The details are those of `start_effect`."""
        self.start_effect(name, **details)
        self.confirm()

    def open_items(self):
        self.press("Shift+I")

    def give_items(self, items):
        self.open_items()
        self.answer(items)
        self.escape()

    def use_first_consumable(self):
        """Use the item that the list lights by itself."""
        self.open_items()
        self.confirm()
        self.escape()

    def toggle_hidden(self):
        self.press("H")

    def ask_for_cover(self):
        self.press("Shift+C")

    def give_cover(self, name):
        self.ask_for_cover()
        self.answer(name)

    def start_correction(self):
        """Open the correction of the latest entry that can be corrected."""
        self.press("Z Return")

    def correct_latest(self, figure):
        self.start_correction()
        self.answer(figure)

    def copy_summary(self):
        self.press("R")

    def next_side_tab(self):
        self.press("Shift+J")


class RollVerbs:
    """These set up a roll in the panel, and settle it."""

    def start_tending(self):
        """Open Medicare for the selected row by mouse, from where one would heal it."""
        self.click(
            next(each for each in self.table.findChildren(QAbstractButton) if each.text() in ("Heal", "Cura"))
        )
        self.click(self.prompt.tend)

    def switch_roll_to(self, kind):
        """Turn the panel to a "Test", to the "Scontro" or to a "ranged" attack."""
        kinds = list(_KINDS_OF_ROLL.values())[:3]
        ahead = (kinds.index(kind) - kinds.index(self.roll_kind)) % len(kinds)
        self.press(("", "S", "Shift+S")[ahead])
        assert self.roll_kind == kind

    def choose_characteristic(self, name):
        assert self.roll_kind == "Test"
        self.press(_number_key(Characteristic, name))

    def choose_common_test(self, name):
        """Pick a common Test, or an ability, from the list that a click on the title's field opens."""
        field = self.panel.purpose
        QTest.mouseClick(field, Qt.MouseButton.LeftButton, pos=QPoint(field.width() - 8, field.height() // 2))
        popup = field.list.popup()
        index = popup.model().index(_place_of(name, [each.line for each in field.listed]), 0)
        popup.scrollTo(index)
        QTest.mouseClick(popup.viewport(), Qt.MouseButton.LeftButton, pos=popup.visualRect(index).center())
        self.settle()

    def use_first_ability(self):
        self.press("U Return")

    def raise_cd(self, by=1):
        self.press("Right " * by)

    def lower_cd(self, by=1):
        self.press("Left " * by)

    def enter_cd(self, cd):
        self.enter(self.panel.mode.cd.field, cd)

    def enter_bonus(self, bonus):
        self.press("B")
        self.answer(bonus)

    def start_typed_score(self):
        self.press("L")

    def enter_score(self, score):
        """Set up a Test on a typed score, which is nobody's."""
        self.start_typed_score()
        self.answer(score)

    def enter_how_many_must_pass(self, count):
        self.enter(self.panel.mode.least, count)

    def enter_purpose(self, text):
        self.press("Shift+T")
        self.answer(text)

    def toggle_secret(self):
        self.press("Shift+H")

    def choose_move(self, move):
        assert self.roll_kind == "Scontro"
        self.press(_number_key(Move, move))

    def toggle_hindrance(self, hindrance):
        assert self.roll_kind == "ranged"
        self.press(_number_key(Hindrance, hindrance))

    def list_opponents(self):
        """Open the list of opponents or targets, and return its lines."""
        self.press("O")
        return _lines_of_the_open_list()

    def choose_opponent(self, name):
        """Pick an opponent or a target by its number in the list."""
        self.press(str(_place_of(name, self.list_opponents()) + 1))

    def choose_opponent_by_arrows(self, name):
        self.choose(self.panel.mode.opponent, name)

    def choose_opponent_by_mouse(self, name):
        self.click(self.panel.mode.opponent)
        menu = QApplication.activePopupWidget()
        line = menu.actions()[_place_of(name, _lines_of_the_open_list())]
        QTest.mouseClick(menu, Qt.MouseButton.LeftButton, pos=menu.actionGeometry(line).center())

    def next_weapon(self):
        self.press("Shift+A")

    def list_actions(self):
        self.press("A")

    def tick_actions(self, *names):
        """Take combat actions from the list that has them all."""
        self.list_actions()
        self.tick_in_list(*names)

    def take_suggested_action(self, name):
        chips = self.panel.mode.chips
        self.press(str(chips.FIRST_KEY + _place_of(name, [chip.tip for chip in chips.chips])))

    def take_suggested_action_by_mouse(self, name):
        chips = self.panel.mode.chips
        self.click(chips.buttons[_place_of(name, [chip.tip for chip in chips.shown])])

    def roll(self):
        self.press("T")

    def ask_for_roll(self):
        self.press("Q")

    def ask_for_roll_in_esito(self):
        self.press("Shift+Q")

    def enter_dice(self, *faces):
        """Type the dice that the players rolled."""
        self.press("I")
        self.answer(" ".join(map(str, faces)))

    def enter_die(self, face):
        self.enter_dice(face)

    def enter_successes(self, count):
        """Type how many of a melee's dice succeeded, in place of the dice."""
        assert self.roll_kind == "Scontro"
        self.enter_dice(count)

    def click_die(self, face):
        """Click a face of the die in the chart or, in melee, a count of successes."""
        chart = self.panel.chart
        assert chart.isVisible()
        area = next(area for each, area in chart.face_areas().items() if each.text == str(face))
        QTest.mouseClick(chart, Qt.MouseButton.LeftButton, pos=area.center())
        self.settle()

    def open_details(self):
        self.click(self.panel.details_button)

    def copy_roll(self):
        self.press("K")

    def reveal_roll(self):
        self.click(self.panel.result.reveal)


class WritingVerbs:
    """These write the Esito and the Fato's notes."""

    def write_esito(self, prose=""):
        """Go from the rows to the Esito, and type after what it already holds."""
        self.press("Return")
        self.type(prose)

    def send_esito(self):
        """Copy and record the Esito that is being written."""
        self.press("Ctrl+Return")

    def post(self, prose):
        """Write and send an Esito, go back to the rows, and return what was copied for the chat."""
        self.write_esito(prose)
        self.send_esito()
        self.escape()
        return self.clipboard

    def toggle_whisper(self):
        """Write to the selected PG alone, or to everyone again."""
        self.press("Shift+W")

    def toggle_room_for_text(self):
        self.press("Shift+E")

    def _go_to_untold_line(self, place):
        """Go from the Esito's text to a line under it. A negative place counts from the end."""
        self.press("Tab")
        self.press("Home " + "Down " * place if place >= 0 else "End " + "Up " * (-place - 1))

    def untick_line(self, place):
        self._go_to_untold_line(place)
        self.press("Space Shift+Tab")

    def move_line_into_text(self, place):
        self._go_to_untold_line(place)
        self.confirm()

    def start_note(self, text=""):
        self.press("Y")
        self.type(text)

    def write_note(self, text, *, known_to=None, open_thread=False):
        """Write a note. It is private unless `known_to` starts a line of the list of who knows."""
        self.start_note(text)
        if known_to:
            self.leave_field()
            self.click(self.table.note.who)
            self.tick_in_list(known_to)
        self.press("Shift+Return" if open_thread else "Return")


class ChatVerbs:
    """These work in the Azioni pane."""

    def paste_chat(self, *lines):
        self.paste("\n".join(lines))

    def click_in_posts(self, start, place=0):
        self.click_link(self.table.posts.text, start, place)

    def click_sentence(self, start):
        text = self.table.posts.text
        point = text.point_of(text.toPlainText().index(start))
        QTest.mouseClick(text.viewport(), Qt.MouseButton.LeftButton, pos=point)
        self.settle()

    def click_in_list(self, *starts):
        """Click a line of the menu that is open, through any submenus."""
        for start in starts:
            menu = QApplication.activePopupWidget()
            line = menu.actions()[_place_of(start, _lines_of_the_open_list())]
            menu.setActiveAction(line)  # which opens a submenu at once
            QTest.mouseClick(menu, Qt.MouseButton.LeftButton, pos=menu.actionGeometry(line).center())
            self.settle()

    def use_pasted_dice(self):
        self.click(self.table.posts.use_all)

    def open_counts(self):
        self.click_in_posts(_("Count the actions"))
        return self.form

    def right_click_row(self, name):
        self.select(name)
        view = self.table.view
        view.customContextMenuRequested.emit(view.visualRect(self.cell(name)).center())
        self.settle()


class QuestVerbs:
    """These write a quest on the Prep page, and play it at the table."""

    def new_quest(self, name="", *, premise=None):
        self.press("Ctrl+Shift+N")
        self._type_name_and_text(name, premise)

    def new_scene(self, name="", *, text=None):
        self.press("Ctrl+N")
        self._type_name_and_text(name, text)

    def _type_name_and_text(self, name, text):
        self.type(name)
        if text is not None:
            self.confirm()
            self.type(text)

    def previous_scene(self, times=1):
        self.press("Ctrl+PgUp " * times)

    def next_scene(self, times=1):
        self.press("Ctrl+PgDown " * times)

    def walk_map(self, arrow, times=1):
        """Go to the map, and move over it with the arrow "Up", "Down", "Left" or "Right"."""
        self.press("Ctrl+M " + f"{arrow} " * times)

    def add_foes_to_scene(self, who, *, damage):
        """Add PNGs that have no damage formula yet, and give the one that is then asked for."""
        self.press("Ctrl+P")
        self.answer(who)
        self.answer(damage)

    def add_loot(self, items):
        self.press("Ctrl+B")
        self.answer(items)

    def start_prepared_test(self, line):
        self.press("Ctrl+T")
        self.type(line)

    def add_prepared_test(self, line, *, success, failure):
        self.start_prepared_test(line)
        self.confirm()
        self.type_fields(success, failure)

    def add_exit(self, *, scenes_skipped=0):
        """Add the exit that is proposed, leading to the scene proposed or to one further on."""
        self.press("Ctrl+U " + "Down " * scenes_skipped)

    def tune_fight(self, *, risk):
        """Ask for changes that bring the fight to this risk, in percent, and wait for them."""
        self.press("Ctrl+R")
        self.answer(risk)
        self.wait_for_forecasts()

    def tune_quest(self, *, chance):
        """Ask for CDs that give this chance of getting through, in percent, and wait for them."""
        self.press("Ctrl+Shift+R")
        self.answer(chance)
        self.wait_for_forecasts()

    def play_scene(self, *, giocata=None):
        """Play the scene shown. If another giocata is under way, choose a "new" one or the "current" one."""
        starts_one = giocata == "new" or not self.campaign.live
        self.press("F5")
        if giocata:
            self.press({"new": "Down", "current": "Down Down"}[giocata])
            self.confirm()
        if starts_one:
            self.confirm()  # the cast that is proposed

    def load_next_test(self):
        self.press("J")

    def use_scene_text(self):
        """Put the scene's text in the Esito, and go there."""
        self.press("Shift+K")

    def take_exit(self, number=None):
        """Take the exit that the dice chose, or the one with this number."""
        self.press(f"Alt+{number}" if number else "Shift+N")


class Sights:
    """These say what the table and its panel show."""

    @property
    def table(self):
        return self.space.pages["table"]

    @property
    def prompt(self):
        """The line under the rows that asks for an amount."""
        return self.table.prompt

    def vitalita(self, name):
        return self.row(name)[0]

    def pm(self, name):
        return self.row(name)[1]

    def status(self, name):
        return self.row(name)[2]

    @property
    def is_asking_amount(self):
        return self.prompt.isVisible()

    @property
    def amount_title(self):
        return self.prompt.title.text()

    @property
    def amount_typed(self):
        return self.prompt.amount.text()

    @property
    def is_asking_damage(self):
        """Whether the panel asks how much damage a blow does."""
        return self.panel.question.isVisible()

    @property
    def blow_targets(self):
        target = self.panel.question.target
        return [target.itemText(place) for place in range(target.count() if target.isVisible() else 0)]

    @property
    def roll_title(self):
        return self.window.findChild(QLabel, "roll_title").text()

    @property
    def details_set(self):
        """The chips of what is set under Dettagli."""
        return [each.text for each in self.panel.chips.details]

    @property
    def outcomes(self):
        """Each line of the chart: its caption, and its faces or else its chance."""
        return {
            each.caption: " ".join(face.text for face in each.faces) or percent(each.chance)
            for each in self.panel.chart.outcomes
        }

    @property
    def outlook_text(self):
        """The line that forecasts the Scontro, or offers to start it."""
        return self.table.outlook.accessibleName()

    @property
    def roller(self):
        """The name of whoever the panel would roll for."""
        return listed(sheet.name for sheet in self.panel.mode.sheets)

    @property
    def roll_kind(self):
        return _KINDS_OF_ROLL[self.panel.tabs.read()]

    @property
    def roll_setup(self):
        return self.panel.mode.setup

    @property
    def roll_label(self):
        """The text of the button that rolls."""
        return self.panel.roll_button.text()

    @property
    def roll_purpose(self):
        return self.panel.purpose.purpose()

    @property
    def is_roll_secret(self):
        return self.panel.secret.isChecked()

    @property
    def chosen_move(self):
        return self.panel.mode.chosen_move

    @property
    def actions_taken(self):
        """The combat actions that are ticked, each with its cost, as one text."""
        return self.panel.mode.actions_field.toolTip()

    @property
    def abilities_on_offer(self):
        return [each.line for each in self.panel.mode.offers if isinstance(each.value, Ability)]

    def is_hindered_by(self, hindrance):
        return self.panel.mode.ticks[hindrance].isChecked()

    @property
    def odds_title(self):
        return self.panel.caption.text()

    @property
    def odds_sum(self):
        """The sentence that adds up the score, the CD and whatever else counts."""
        return self.panel.sum.text()

    @property
    def objection(self):
        """What the panel says that a rule forbids."""
        return self.panel.objection.text()

    @property
    def group_chances(self):
        return [each.chance for each in self.panel.members.members]

    @property
    def result_text(self):
        return self.panel.result.text.text() if self.panel.result.shows_a_roll else ""

    @property
    def result_rolls(self):
        """The rolls whose result the panel shows."""
        return self.panel.result.rolls

    def standing(self, name):
        """The row's last column: whether its player has posted, is awaited or is away."""
        return self.cell(name, 4).data()

    @property
    def posts_text(self):
        return self.table.posts.text.toPlainText()

    @property
    def post_links(self):
        return [each.text for each in self.table.posts.text.links]

    @property
    def pasted_dice(self):
        """Each throw that waits in the pane, with the use that is proposed for it."""
        return [each for each in self.post_links if " · " in each]

    @property
    def esito_text(self):
        return self.esito.editor.read()

    @property
    def is_writing_esito(self):
        return self.esito.editor.hasFocus()

    @property
    def esito_warning(self):
        """The warning under the Esito, or None while none shows."""
        return self.esito.warning.text() if self.esito.warning.isVisible() else None


class Verbs(WindowVerbs, SheetVerbs, TableVerbs, RollVerbs, WritingVerbs, ChatVerbs, QuestVerbs, Sights):
    pass
