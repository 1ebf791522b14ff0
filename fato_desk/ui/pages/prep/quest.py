"""A quest's own page: its premise, its secrets and its reward."""

from PySide6.QtWidgets import QWidget

from fato_desk.campaign.model.quest_records import Quest, Scene
from fato_desk.campaign.model.validation import PE_BOUNDS
from fato_desk.campaign.quests import exits, prep
from fato_desk.ui.forms.giocata import trame_on_offer
from fato_desk.ui.forms.items_reading import ItemsReading
from fato_desk.ui.pages.prep.pane import Pane
from fato_desk.ui.widgets.fields import NumberField, TextField
from fato_desk.ui.widgets.inline import InlineChoice, Prose, inline
from fato_desk.ui.widgets.layout import add_line, boxed, column, form_layout, label, row, scrolling
from fato_desk.ui.widgets.page import Page
from fato_desk.wording.language import _


class QuestPane(Pane):
    def __init__(self, page: Page, tools: QWidget, first_scene: QWidget) -> None:
        super().__init__(page, Quest)
        add, lines = self.form.add, form_layout()
        self.name = add("name", inline(TextField(name=_("Name of the quest")), "title"))
        self.premise = add("premise", Prose(_("What it is about, and how it begins"), _("Premise")))
        self.name.returnPressed.connect(self.premise.setFocus)
        secrets = add("secrets", Prose(_("What is really going on"), _("Secrets")))
        self.light_names(*prep.QUEST_TEXTS)
        self.trama = add("trama", InlineChoice(_("Trama"), widest=400))
        self._trama_line = boxed(row(label(_("Trama"), "muted"), self.trama, None))
        reward = add("reward", NumberField("pe", (0, PE_BOUNDS[1])))
        prize = add(
            "prize", TextField(_("Items and money to share: 40 monete, Anello"), _("Items and money"))
        )
        add_line(lines, _("Reward"), row(reward, label(_("PE each"), "muted"), (prize, 1)))
        lines.addRow("", ItemsReading(prize, page.campaign))
        self.way = label(role="muted", wrap=True)
        hint = label(_("A quest is played scene by scene. Write the first."), "muted", wrap=True)
        self._no_scenes = boxed(row((hint, 1), first_scene))
        texts = column(
            label(_("Premise"), "public"), self.premise, label(_("Secrets"), "secret"), secrets, gap=2
        )
        body = scrolling(column(self._trama_line, texts, lines, self.way, self._no_scenes, None, gap=12))
        self.setLayout(column(row((self.name, 1), tools), (body, 1)))

    def present(self, quest: Quest) -> None:
        campaign = self.campaign
        self.trama.offer(trame_on_offer(campaign))
        self._trama_line.setVisible(self.trama.count() > 1)
        self.show_part(quest)
        self._no_scenes.setVisible(not quest.scenes)
        giocata, walked = exits.scenes_walked(campaign, quest)
        way = " → ".join(each.name for each in campaign.existing(Scene, walked))
        self.way.setText(_("The way taken in “{name}”: {way}", name=giocata, way=way) if way else "")
