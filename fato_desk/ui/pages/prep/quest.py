"""A quest: its party, its reward, and its scenes at a glance."""

from PySide6.QtCore import Signal
from PySide6.QtGui import QAction

from fato_desk.campaign import playing, prep
from fato_desk.campaign.quest_records import Quest, Scene
from fato_desk.campaign.validation import PE_BOUNDS
from fato_desk.odds import exact
from fato_desk.rules.character import Character
from fato_desk.ui.pages.prep.pane import Pane
from fato_desk.ui.widgets.buttons import Button
from fato_desk.ui.widgets.compound import ManyChoice
from fato_desk.ui.widgets.fields import NumberField, TextField
from fato_desk.ui.widgets.layout import add_line, column, form_layout, label, row
from fato_desk.ui.widgets.lists import Listed, NameList
from fato_desk.ui.widgets.page import Page
from fato_desk.wording import prep as words
from fato_desk.wording.language import _


class QuestPane(Pane):
    opened = Signal(str)  # a scene, or one of its Tests

    def __init__(self, page: Page, new_scene: QAction) -> None:
        super().__init__(page, Quest)
        lines = form_layout()
        self.name = self.form.add("name", TextField())
        self.people = self.form.add("party", ManyChoice("", _("Every active PG")))
        add_line(lines, _("Name"), self.name)
        add_line(lines, _("The party"), self.people)
        reward = self.form.add("reward", NumberField("pe", (0, PE_BOUNDS[1])))
        add_line(
            lines,
            _("Planned reward"),
            row(reward, label(_("PE each, offered when the giocata closes"), "muted"), None),
        )
        self.outline = NameList(_("Scenes and Tests"))
        self.outline.itemClicked.connect(lambda: self.opened.emit(self.outline.read()))
        self.outline.itemActivated.connect(lambda: self.opened.emit(self.outline.read()))
        self._no_scenes = label(
            _("A quest is a row of scenes. Add the first one with New scene."), "muted", wrap=True
        )
        self.setLayout(
            column(
                lines,
                row(label(_("Scenes and Tests"), "accent"), None, Button.of(new_scene)),
                self._no_scenes,
                (self.outline, 1),
            )
        )

    def present(self, quest: Quest) -> None:
        campaign = self.campaign
        self.people.offer_many(
            [(each.id, each.name, each.name) for each in campaign.existing(Character, campaign.active_pgs())]
        )
        self.show_part(quest)
        party, lines = self.party(quest), []
        scenes: list[Scene] = prep.scenes_of(campaign, quest)
        for number, scene in enumerate(scenes, 1):
            lines.append(Listed(scene.id, f"{number}. {scene.name}", tag=words.cast_line(campaign, scene)))
            for check in prep.checks_of(campaign, scene):
                chances = [
                    (sheet.name, exact.success(each))
                    for sheet, each in playing.takers(campaign, check, party)
                ]
                lines.append(
                    Listed(
                        check.id,
                        check.name,
                        words.chances_line(chances),
                        words.check_line(campaign, check),
                        24,
                    )
                )
        self.outline.offer(lines)
        self._no_scenes.setVisible(not scenes)
