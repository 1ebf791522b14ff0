"""The middle of the Trame page: a trama, a place or a faction, edited where it stands."""

from functools import partial

from PySide6.QtWidgets import QWidget

from fato_desk.campaign.model.draft import without
from fato_desk.campaign.model.story_records import Faction, Trama
from fato_desk.campaign.roster import characters
from fato_desk.campaign.story import world
from fato_desk.campaign.story.trame import StorySoFar
from fato_desk.campaign.story.world import Topic
from fato_desk.rules.character import Character, Role
from fato_desk.ui.forms.mentions import NamesLit
from fato_desk.ui.forms.note_line import NoteLine
from fato_desk.ui.forms.story_text import StoryText
from fato_desk.ui.pages.trame.so_far import SoFarText
from fato_desk.ui.widgets.buttons import MenuItem, Run
from fato_desk.ui.widgets.fields import TextField
from fato_desk.ui.widgets.form import StoringForm
from fato_desk.ui.widgets.inline import Prose, inline, with_caption
from fato_desk.ui.widgets.layout import column, label, row, scrolling
from fato_desk.ui.widgets.page import Page
from fato_desk.wording import story
from fato_desk.wording.language import _


class TopicPane(QWidget):
    def __init__(self, page: Page, *tools: QWidget) -> None:
        super().__init__()
        self._page, self._campaign = page, page.campaign
        self.form = StoringForm(self, page.desk, "topic", world.edit)
        self.name = self.form.add("name", inline(TextField(name=_("Name")), "title"))
        self.other_names = self.form.add("other_names", inline(TextField(_("none"), _("Other names"))))
        self.text = self.form.add("text", Prose("", _("Private notes")))
        self.name.returnPressed.connect(self.text.setFocus)
        NamesLit(self.text, page.desk, lambda: self.form.subject)
        self._names_line = with_caption(" " + _("Other names"), self.other_names, 1)
        self.so_far, self.members = SoFarText(page), StoryText(page, _("Members"))
        self.members.fit_height()
        self.note = NoteLine(page.desk, "trama")
        self.note.text.setObjectName("")  # automation knows the table's by that name
        self.note.text.setPlaceholderText(_("Write a note, a thread or a clue of this trama…"))
        texts = column(self._names_line, label(" " + _("For you alone"), "secret"), self.text, gap=2)
        self._body = scrolling(column(texts, self.so_far, self.members, None, gap=12))
        self.setLayout(column(row((self.name, 1), *tools, gap=4), (self._body, 1), self.note, gap=4))

    def _write_members(self, faction: Faction) -> None:
        text, members = self.members, world.members(self._campaign, faction.id)

        def with_factions(member: Character, *factions: str) -> Run:
            return text.doing(partial(characters.set_factions, id=member.id, factions=factions))

        others = [each for each in self._campaign.roster() if not each.archived and each not in members]
        adding: list[MenuItem] = [
            (
                role.value,
                [
                    (each.name, with_factions(each, *each.factions, faction.id))
                    for each in others
                    if each.role is role
                ],
            )
            for role in Role
        ]
        with text.rewriting():
            text.heading(_("Members"))
            text.command(_("Add") + " ▾", text.offering(adding))
            for member in members:
                text.paragraph(above=4)
                text.link(member.id, member.name)
                text.remark(f"  {member.role.value}")
                text.command(_("Take out"), with_factions(member, *without(member.factions, faction.id)))

    def show_fields(self, topic: Topic) -> None:
        text = self._campaign.note(topic.id)
        self.form.show(topic.id, lambda field: text if field == "text" else getattr(topic, field, ""))

    def present(self, topic: Topic, so_far: StorySoFar | None) -> None:
        if topic.id != self.form.subject:
            self._body.verticalScrollBar().setValue(0)
        self.show_fields(topic)
        self.name.setPlaceholderText(_(story.KINDS[type(topic)]))
        self.text.setPlaceholderText(
            _("What is really going on. Names link by themselves")
            if so_far
            else _("What you want to remember of it")
        )
        self._names_line.setVisible(not isinstance(topic, Trama))
        self.members.setVisible(isinstance(topic, Faction))
        for each in (self.so_far, self.note):
            each.setVisible(so_far is not None)
        if so_far:
            self.so_far.present(so_far)
            self.note.trama = topic.id
            self.note.kept.restore(topic.id)
            self.note.refresh()
        elif isinstance(topic, Faction):
            self._write_members(topic)
