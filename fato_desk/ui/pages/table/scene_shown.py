"""The scene's texts stand beside the list of what has been rolled, given and taken, and what is left."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QWidget

from fato_desk.campaign.model.ownership import joined_id
from fato_desk.campaign.model.quest_records import Prepared, Scene, Trigger, When
from fato_desk.campaign.model.story_records import Memo
from fato_desk.campaign.quests import exits, playing, prep
from fato_desk.campaign.quests.exits import ResolvedExit
from fato_desk.campaign.rolls import prepared_tests
from fato_desk.campaign.table import giocate
from fato_desk.odds import exact
from fato_desk.ui.forms import story_lines
from fato_desk.ui.forms.memos import MemoForm
from fato_desk.ui.forms.mentions import NamesLit
from fato_desk.ui.widgets.buttons import Button, Run, key_of, pop_menu
from fato_desk.ui.widgets.layout import column, label, row
from fato_desk.ui.widgets.lists import CommandList, Listed
from fato_desk.ui.widgets.page import Page
from fato_desk.ui.widgets.reading_pane import ReadingPane
from fato_desk.wording import breakdowns
from fato_desk.wording import prep as words
from fato_desk.wording.diary import who_knows
from fato_desk.wording.language import _


class SceneCommands(NamedTuple):
    use_text: QAction
    go_on: QAction
    numbered_exits: int  # how many have a key
    load: Callable[[str], None]
    take: Callable[[ResolvedExit], None]
    offer_loot: Run
    add_text: Callable[[str], None]
    close_giocata: Run


class SceneShown(QWidget):
    def __init__(self, page: Page, commands: SceneCommands, selection: Callable[[], list[str]]) -> None:
        super().__init__()
        self._page, self._desk, self.campaign = page, page.desk, page.campaign
        self._commands, self._selection = commands, selection
        self._scene = ""
        self._runs: dict[str, Run] = {}
        self.notes = ReadingPane(_("Private notes"))
        self.text = ReadingPane(_("For the players"))
        NamesLit(self.notes, self._desk, lambda: joined_id(self._scene, "notes"))
        self._use_button = Button.of(commands.use_text, _("Into the Esito"), "quiet")
        self.steps = CommandList(_("Tests, loot and exits"))
        self.steps.setMinimumHeight(24)
        self.steps.taken.connect(lambda key: self._runs[key]())
        self._private = label(_("For you alone"), "secret")
        public = row(label(_("For the players"), "public"), None, self._use_button)
        texts = column(public, (self.text, 1), self._private, (self.notes, 1), gap=0)
        self.setLayout(row((texts, 4), (self.steps, 5)))

    def _check_lines(self, prepared: Prepared) -> Iterator[tuple[Listed, Run]]:
        campaign, attempt = self.campaign, prepared_tests.attempt_of(self.campaign, prepared.id)
        load = partial(self._commands.load, prepared.id)
        if attempt is None:
            able = prepared_tests.who_takes(campaign, prepared, prepared_tests.party(campaign), at_table=True)
            chances = words.chances_line([(sheet.name, exact.success(check)) for sheet, check in able])
            tag = breakdowns.commas(_("secret") if prepared.secret else "", breakdowns.cd(prepared.cd))
            yield Listed(prepared.id, prepared.name, chances, tag), load
            return
        dice = words.dice_line(campaign, attempt, prepared_tests.still_to_roll(campaign, prepared))
        if attempt.verdict is None:
            yield Listed(prepared.id, prepared.name, dice, _("under way")), load
            close = partial(self._desk.run, partial(playing.close_check, id=prepared.id), self._page.announce)
            yield Listed(f"close {prepared.id}", "  " + _("Decide it without the missing dice")), close
            return
        verdict = "✓ " + _("passed") if attempt.verdict else "✗ " + _("failed")
        yield Listed(prepared.id, prepared.name, dice, verdict, is_faded=True), load
        usual = prepared.outcome(When.SUCCESS if attempt.verdict else When.FAILURE).text
        if prepared.secret and (text := prepared.of_group(passed=attempt.verdict).text or usual):
            yield (
                Listed(f"text {prepared.id}", "  " + _("Its text, into the Esito")),
                partial(self._commands.add_text, text),
            )

    def _clue_lines(self, clue: Memo, scene: Scene) -> Iterator[tuple[Listed, Run]]:
        """One that a Test gives is offered too, since the players may come by it some other way."""
        known = who_knows(self.campaign, clue.public, clue.known_to) if clue.known_to or clue.public else ""
        if not story_lines.ignorant_of(self._page, clue):
            yield (
                Listed(clue.id, clue.text, tag="✓ " + _("given"), is_faded=True),
                partial(MemoForm, self._page, clue.id),
            )
            return
        kind = _("Clue") if clue.id in scene.clues else _("A Test's clue")
        line = Listed(clue.id, clue.text, breakdowns.commas(kind, known), _("give it to all"))
        yield line, story_lines.giving_to_all(self._page, clue)
        yield (
            Listed(f"whisper {clue.id}", "  " + _("Whisper it to") + "…"),
            partial(self._offer_whispers, clue),
        )

    def _offer_whispers(self, clue: Memo) -> None:
        at = self.steps.viewport().mapToGlobal(
            self.steps.visualItemRect(self.steps.currentItem()).bottomLeft()
        )
        pop_menu(self._page, story_lines.whispers(self._page, clue, self._selection()), at, lit=True)

    def _fight_line(self, scene: Scene) -> tuple[Listed, Run]:
        giocata, verdict = self.campaign.require_live(), playing.fight_verdict(self.campaign, scene)
        tags = {Trigger.WON: "✓ " + _("won"), Trigger.LOST: "✗ " + _("lost")}
        tag = tags[verdict] if verdict else _("under way") if giocata.scontro else _("start it")
        first = (
            _("the foes strike first")
            if not giocata.scontro and not verdict and (giocata.ambushed or giocata.conduct.foes_first)
            else ""
        )
        line = Listed("fight", breakdowns.commas("Scontro", first), tag=tag, is_faded=verdict is not None)
        return line, partial(self._desk.run, giocate.start_scontro) if not verdict else lambda: None

    def _lines(self, scene: Scene) -> Iterator[tuple[Listed, Run]]:
        campaign = self.campaign
        for prepared in prep.checks_of(campaign, scene):
            yield from self._check_lines(prepared)
        if exits.has_fight(campaign, scene):
            yield self._fight_line(scene)
        for clue in prep.clues_in(campaign, scene):
            yield from self._clue_lines(clue, scene)
        if scene.loot:
            is_taken = playing.looted_in(campaign, scene.id) is not None
            tag = "✓ " + _("handed out") if is_taken else ""
            yield (
                Listed("loot", _("Loot"), words.items_line(scene.loot), tag, is_faded=is_taken),
                self._commands.offer_loot,
            )
        if recovery := words.recovery(scene):
            is_given = campaign.require_live().recovered_in == scene.id
            give = partial(self._desk.run, partial(playing.recover, id=scene.id), self._page.announce)
            yield Listed("recovery", recovery, tag="✓" if is_given else _("give it"), is_faded=is_given), give
        if playing.is_quest_over(campaign):
            yield (
                Listed("close", _("The quest is over"), _("Close the giocata, and give the reward")),
                self._commands.close_giocata,
            )
            return
        open_ways = playing.open_exits(campaign, scene)
        for number, way in enumerate(exits.as_listed(campaign, scene), 1):
            key = (
                key_of(self._commands.go_on)
                if [way] == open_ways
                else f"Alt+{number}"
                if number <= self._commands.numbered_exits
                else ""
            )
            when = f" · {words.way_condition(campaign, way)}" if way.trigger else ""
            name = f"→ {words.destination(campaign, way)}{when}"
            yield (
                Listed(f"way {number}", name, "", key, is_faded=way not in open_ways),
                partial(self._commands.take, way),
            )

    def present(self, scene: Scene, last_loaded: str | None) -> None:
        self._scene = scene.id
        notes, text = (prep.text_of(self.campaign, scene, which) for which in prep.TEXTS)
        self.notes.fill(notes)
        self.text.fill(text or _("This scene has no text for the players."))
        for widget, shown in ((self.notes, notes), (self._private, notes), (self._use_button, text)):
            widget.setVisible(bool(shown))
        lines = list(self._lines(scene))
        self._runs = {line.value: run for line, run in lines}
        chosen = next((line.value for line, _run in lines if line.tag == key_of(self._commands.go_on)), None)
        is_pending = (
            last_loaded in scene.checks and prepared_tests.verdict_of(self.campaign, last_loaded) is None
        )
        self.steps.offer(
            [line for line, _run in lines],
            last_loaded if is_pending else chosen if self._is_done(scene) else None,
        )

    def _is_done(self, scene: Scene) -> bool:
        return all(prepared_tests.verdict_of(self.campaign, each) is not None for each in scene.checks)
