"""Tonight's cast is chosen as a giocata starts: by typing names, by ticks, or from what was at hand."""

from collections.abc import Sequence
from datetime import date

from fato_desk.campaign.model.draft import Draft, Step
from fato_desk.campaign.model.quest_records import Quest, Scene
from fato_desk.campaign.model.records import Giocata
from fato_desk.campaign.model.state import Campaign
from fato_desk.campaign.quests import playing
from fato_desk.campaign.story import posts
from fato_desk.campaign.table import giocate
from fato_desk.ui.destinations import ToTable
from fato_desk.ui.forms.people_picker import PeoplePicker
from fato_desk.ui.widgets.buttons import key_name
from fato_desk.ui.widgets.fields import TextField
from fato_desk.ui.widgets.keeping import KeptFields
from fato_desk.ui.widgets.layout import column, label
from fato_desk.ui.widgets.overlays import Popover
from fato_desk.ui.widgets.page import Page
from fato_desk.wording.language import _


def proposed_name(campaign: Campaign) -> str:
    name = _("Giocata of {day}", day=format(date.today(), "%d/%m/%Y"))
    alike = sum(each.name.startswith(name) for each in campaign.all(Giocata))
    return f"{name} ({alike + 1})" if alike else name


class StartForm(Popover):
    def __init__(self, page: Page, proposed: Sequence[str], scene: Scene | None = None) -> None:
        """With a `scene`, the giocata opens on it."""
        super().__init__(page, _("New giocata"), _("Start"), about=None)
        campaign, self._desk, self._scene = page.campaign, page.desk, scene
        self.name = TextField(name=_("Name of the giocata"))
        self.name.setText(campaign.get(Quest, scene.quest).name if scene else proposed_name(campaign))
        self.picker = PeoplePicker(
            campaign, [each for each in campaign.roster() if not each.archived], proposed
        )
        self.kept = KeptFields(page.desk.typed, "start", name=self.name, cast=self.picker.typed)
        self.open(
            column(self.name, self.picker, label(self._hint(), "small", wrap=True)),
            self.name,
        )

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

        def started(step: Step) -> None:
            self.dismiss()
            if self._scene:
                self._desk.go_to(ToTable(), step)

        self._desk.run(start, started)
