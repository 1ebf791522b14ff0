"""Tonight's cast is chosen as a giocata starts: by typing names, by ticks, or from what was at hand."""

from collections.abc import Sequence
from datetime import date

from fato_desk.campaign.model.draft import Draft, Step
from fato_desk.campaign.model.quest_records import Quest, Scene
from fato_desk.campaign.model.records import Giocata
from fato_desk.campaign.model.state import Campaign
from fato_desk.campaign.model.story_records import Place, Trama
from fato_desk.campaign.quests import playing
from fato_desk.campaign.story import posts
from fato_desk.campaign.table import giocate
from fato_desk.ui.destinations import ToTable
from fato_desk.ui.forms.giocata import TramaAndPlace
from fato_desk.ui.forms.people_picker import PeoplePicker
from fato_desk.ui.widgets.buttons import key_name
from fato_desk.ui.widgets.fields import TextField
from fato_desk.ui.widgets.keeping import KeptFields
from fato_desk.ui.widgets.layout import boxed, column, form_layout, label
from fato_desk.ui.widgets.overlays import Popover
from fato_desk.ui.widgets.page import Page
from fato_desk.wording.language import _


def proposed_name(campaign: Campaign) -> str:
    name = _("Giocata of {day}", day=format(date.today(), "%d/%m/%Y"))
    alike = sum(each.name.startswith(name) for each in campaign.all(Giocata))
    return f"{name} ({alike + 1})" if alike else name


class StartForm(Popover):
    def __init__(
        self, page: Page, proposed: Sequence[str], scene: Scene | None = None, trama: str | None = None
    ) -> None:
        """With a `scene`, the giocata opens on it."""
        super().__init__(page, _("New giocata"), _("Start"), about=None)
        campaign, self._desk, self._scene = page.campaign, page.desk, scene
        self.name = TextField(name=_("Name of the giocata"))
        self.name.setText(campaign.get(Quest, scene.quest).name if scene else proposed_name(campaign))
        self.picker = PeoplePicker(
            campaign, [each for each in campaign.roster() if not each.archived], proposed
        )
        last, lines = giocate.as_the_last(campaign), form_layout()
        trama = trama or (campaign.get(Quest, scene.quest).trama if scene else None) or last.trama
        played = [each.place for each in campaign.giocate_by_day() if each.trama == trama]
        place = (scene.place if scene else None) or (
            last.place if trama == last.trama else next(reversed(played), None)
        )
        self.where, story = TramaAndPlace(campaign, lines, trama, place), boxed(lines)
        fields = {
            "name": self.name,
            "cast": self.picker.typed,
            "trama": self.where.trama,
            "place": self.where.place,
        }
        self.kept = KeptFields(page.desk.typed, "start", **fields)
        self.open(column(self.name, self.picker, story, label(self._hint(), "small", wrap=True)), self.name)
        story.setVisible(bool(campaign.all(Trama) or campaign.all(Place)))

    def _hint(self) -> str:
        campaign = self._desk.campaign
        hint = _("Anyone can join or leave later. Whoever posts in the chat is offered a seat.")
        if live := campaign.live:
            return f"{hint} {_('“{name}” will be paused.', name=live.name)}"
        if posts.stays_behind(campaign):
            return (
                hint
                + " "
                + _("The Esito left unsent stays with its giocata: {key} finds it.", key=key_name("Ctrl+K"))
            )
        return hint

    def accept(self) -> None:
        def start(draft: Draft) -> None:
            giocate.start(draft, self.name.text(), self.picker.read())
            if self._scene:
                playing.play(draft, self._scene.id)
            draft.edit_live(**self.where.read(draft))
            giocate.file_its_quests(draft, draft.require_live())

        def started(step: Step) -> None:
            self.dismiss()
            self._desk.go_to(ToTable(), step)

        self._desk.run(start, started)
