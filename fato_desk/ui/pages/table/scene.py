"""The scene being played: its texts, what has been rolled and what is left, and the ways out of it."""

from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from fato_desk.campaign.model.ownership import joined_id
from fato_desk.campaign.model.quest_records import Prepared, Scene, Trigger, When
from fato_desk.campaign.model.setups import CheckToLoad
from fato_desk.campaign.model.story_records import Memo
from fato_desk.campaign.quests import exits, playing, prep
from fato_desk.campaign.quests.exits import ResolvedExit
from fato_desk.campaign.rolls import prepared_tests
from fato_desk.campaign.table import giocate
from fato_desk.odds import exact
from fato_desk.rules.refusal import Cause, Refusal
from fato_desk.ui.destinations import ToPrep
from fato_desk.ui.forms import story_lines
from fato_desk.ui.forms.memos import MemoForm
from fato_desk.ui.forms.mentions import NamesLit
from fato_desk.ui.widgets.buttons import Button, MenuButton, MenuItem, Run, command, key_of, pop_menu, under
from fato_desk.ui.widgets.layout import boxed, column, label, row
from fato_desk.ui.widgets.lists import CommandList, Listed
from fato_desk.ui.widgets.page import Page
from fato_desk.ui.widgets.reading_pane import ReadingPane
from fato_desk.wording import breakdowns
from fato_desk.wording import prep as words
from fato_desk.wording.diary import who_knows
from fato_desk.wording.language import _


class SceneAtHand(QWidget):
    loaded = Signal(object)
    text_wanted = Signal(str)
    close_wanted = Signal()

    def __init__(self, page: Page, selection: Callable[[], list[str]]) -> None:
        super().__init__()
        self._selection = selection
        self._page, self._desk, self.campaign = page, page.desk, page.campaign
        self.next_check = command(page, _("Load the scene's next Test"), "J", self._load_next)
        self.use_text = command(page, _("Put the scene's text in the Esito"), "Shift+K", self._use_text)
        self.go_on = command(page, _("Take the exit that the dice chose"), "Shift+N", self._go_on)
        self._numbered = [
            command(page, _("Take exit {n}", n=number), f"Alt+{number}", partial(self._take_numbered, number))
            for number in range(1, 7)
        ]
        self.tools = boxed(row(None, MenuButton(_("Scenes"), self.menu, "quiet")))
        self._last: str | None = None
        self._offered: tuple[str, list[ResolvedExit]] = ("", [])
        self._runs: dict[str, Run] = {}

    def _build(self) -> None:
        self.notes = ReadingPane(_("Private notes"))
        self.text = ReadingPane(_("For the players"))
        NamesLit(self.notes, self._desk, lambda: joined_id(self._offered[0], "notes"))
        self._use_button = Button.of(self.use_text, _("Into the Esito"), "quiet")
        self.steps = CommandList(_("Tests, loot and exits"))
        self.steps.setMinimumHeight(24)
        self.steps.taken.connect(lambda key: self._runs[key]())
        self._private = label(_("For you alone"), "secret")
        public = row(label(_("For the players"), "public"), None, self._use_button)
        texts = column(public, (self.text, 1), self._private, (self.notes, 1), gap=0)
        self.setLayout(row((texts, 4), (self.steps, 5)))

    def _check_lines(self, prepared: Prepared) -> Iterator[tuple[Listed, Run]]:
        campaign, attempt = self.campaign, prepared_tests.attempt_of(self.campaign, prepared.id)
        load = partial(self.load, prepared.id)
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
                partial(self.text_wanted.emit, text),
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
                self._offer_loot,
            )
        if recovery := words.recovery(scene):
            is_given = campaign.require_live().recovered_in == scene.id
            give = partial(self._desk.run, partial(playing.recover, id=scene.id), self._page.announce)
            yield Listed("recovery", recovery, tag="✓" if is_given else _("give it"), is_faded=is_given), give
        if playing.is_quest_over(campaign):
            yield (
                Listed("close", _("The quest is over"), _("Close the giocata, and give the reward")),
                self.close_wanted.emit,
            )
            return
        open_ways = playing.open_exits(campaign, scene)
        for number, way in enumerate(self._ways(scene), 1):
            key = (
                key_of(self.go_on)
                if [way] == open_ways
                else f"Alt+{number}"
                if number <= len(self._numbered)
                else ""
            )
            when = f" · {words.way_condition(campaign, way)}" if way.trigger else ""
            name = f"→ {words.destination(campaign, way)}{when}"
            yield (
                Listed(f"way {number}", name, "", key, is_faded=way not in open_ways),
                partial(self._take, way),
            )

    def _ways(self, scene: Scene) -> list[ResolvedExit]:
        """List the exits as they were written, and then those that go without saying."""
        order = {each: place for place, each in enumerate(scene.exits)}
        found = exits.leading_from(self.campaign, scene)
        return sorted(found, key=lambda way: order[way.exit] if way.exit else len(order) + bool(way.trigger))

    def present(self, scene: Scene) -> None:
        if not self.layout():
            self._build()
        notes, text = (prep.text_of(self.campaign, scene, which) for which in prep.TEXTS)
        self.notes.fill(notes)
        self.text.fill(text or _("This scene has no text for the players."))
        for widget, shown in ((self.notes, notes), (self._private, notes), (self._use_button, text)):
            widget.setVisible(bool(shown))
        lines = list(self._lines(scene))
        self._runs = {line.value: run for line, run in lines}
        chosen = next((line.value for line, _run in lines if line.tag == key_of(self.go_on)), None)
        is_pending = (
            self._last in scene.checks and prepared_tests.verdict_of(self.campaign, self._last) is None
        )
        self.steps.offer(
            [line for line, _run in lines],
            self._last if is_pending else chosen if self._is_done(scene) else None,
        )

    def _is_done(self, scene: Scene) -> bool:
        return all(prepared_tests.verdict_of(self.campaign, each) is not None for each in scene.checks)

    def follow(self) -> None:
        """Say where the dice lead as soon as they have chosen, whichever tab is in view."""
        scene = playing.scene_at_table(self.campaign)
        before, self._offered = (
            self._offered,
            (scene.id, playing.open_exits(self.campaign, scene)) if scene else ("", []),
        )
        if scene and before == (scene.id, []) and len(found := self._offered[1]) == 1:
            self._desk.said.emit(f"{words.way_line(self.campaign, found[0])}  ({key_of(self.go_on)})")

    def load(self, id: str) -> None:
        """Set the Test up for those who have not rolled it yet."""
        if (prepared := self.campaign.find(Prepared, id)) is None:
            return
        self._last = id
        if self.layout():
            self.steps.offer(self.steps.lines, id)
        if people := tuple(prepared_tests.still_to_roll(self.campaign, prepared)):
            attempt = prepared_tests.attempt_of(self.campaign, id)
            passed = sum(attempt.results.values()) if attempt and attempt.verdict is None else 0
            least = max(1, prepared_tests.needed(self.campaign, prepared) - passed)
            self.loaded.emit(CheckToLoad(people, prepared_tests.setup_of(prepared), least=least))
        else:
            self._desk.refuse(Refusal(Cause.NOBODY_TAKES_IT))

    def _load_next(self) -> None:
        if (scene := playing.scene_at_table(self.campaign)) is None:
            return
        left = [each for each in scene.checks if prepared_tests.verdict_of(self.campaign, each) is None]
        place = scene.checks.index(self._last) if self._last in scene.checks else -1
        if later := [each for each in left if scene.checks.index(each) > place]:
            self.load(later[0])
        elif left:
            self.load(left[0])
            self._desk.said.emit(
                _("Back to “{name}”, which is still to roll.", name=self.campaign.get(Prepared, left[0]).name)
            )
        elif playing.is_fight_pending(self.campaign):
            self._desk.said.emit(_("No Test is left to roll in this scene, but the fight is."))
        else:
            self._desk.said.emit(
                _("No Test is left to roll in this scene. {key} goes on.", key=key_of(self.go_on))
            )

    def _use_text(self) -> None:
        scene = playing.scene_at_table(self.campaign)
        if scene and (text := prep.text_of(self.campaign, scene, "text").strip()):
            self.text_wanted.emit(text)
        else:
            self._desk.refuse(Refusal(Cause.NO_TEXT))

    def _offer_loot(self) -> None:
        pop_menu(self._page, self._loot_menu(), under(self.tools))

    def _loot_menu(self) -> list[MenuItem]:
        scene = playing.scene_at_table(self.campaign)
        if scene is None or not scene.loot:
            return []
        party = prepared_tests.party(self.campaign)

        def to(*people: str) -> Run:
            return partial(self._desk.run, partial(playing.hand_out_loot, id=scene.id, among=people))

        return [
            (_("Share it out"), to(*(each.id for each in party))),
            *((each.name, to(each.id)) for each in party),
        ]

    def _take(self, way: ResolvedExit) -> None:
        self._last = None
        if self._desk.run(partial(playing.take_exit, way=way), self._page.show_step) and (
            step := self._desk.to_undo
        ):
            self._page.announce(step)

    def _take_numbered(self, number: int) -> None:
        if scene := playing.scene_at_table(self.campaign):
            for way in self._ways(scene)[number - 1 : number]:
                self._take(way)

    def _way_items(self, found: list[ResolvedExit]) -> list[MenuItem]:
        return [(words.way_line(self.campaign, way), partial(self._take, way)) for way in found]

    def _go_on(self) -> None:
        if (scene := playing.scene_at_table(self.campaign)) is None:
            return
        if playing.is_quest_over(self.campaign):
            self.close_wanted.emit()
        elif len(found := playing.open_exits(self.campaign, scene)) == 1:
            self._take(found[0])
        elif found:
            pop_menu(self._page, self._way_items(found), self._page.mapToGlobal(self._page.rect().center()))
        else:
            self._desk.refuse(Refusal(Cause.NO_WAY_YET))

    def menu(self) -> list[MenuItem]:
        page, now = self._page, playing.scene_at_table(self.campaign)
        if now is None or (quest := playing.quest_at_table(self.campaign)) is None:
            return []
        scenes: list[MenuItem] = [
            (
                f"{number}. {scene.name}{'  ←' if scene == now else ''}",
                partial(page.desk.run, partial(playing.play, id=scene.id), page.show_step),
            )
            for number, scene in enumerate(prep.scenes_of(self.campaign, quest), 1)
        ]
        return [
            self.next_check,
            self.use_text,
            (_("Loot"), self._loot_menu()),
            self.go_on,
            (_("Exits"), self._way_items(self._ways(now))),
            (_("Exits by number"), self._numbered),
            None,
            (_("Go to a scene"), scenes),
            (_("The quest's premise and secrets"), lambda: page.desk.go_to(ToPrep(quest.id))),
            (_("Edit this scene"), lambda: page.desk.go_to(ToPrep(now.id))),
        ]
