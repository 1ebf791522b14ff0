"""A form that says who may come to a quest, how many of them do, and in what state."""

from fato_desk.campaign.model.draft import Draft, require_someone
from fato_desk.campaign.model.quest_records import Quest
from fato_desk.campaign.quests import expected_party, prep
from fato_desk.rules.character import Character
from fato_desk.ui.forms.people_picker import PeoplePicker
from fato_desk.ui.widgets.choices import Choice, Tick
from fato_desk.ui.widgets.keeping import KeptFields
from fato_desk.ui.widgets.layout import column, label, row
from fato_desk.ui.widgets.overlays import Popover
from fato_desk.ui.widgets.page import Page
from fato_desk.wording import assumptions
from fato_desk.wording.language import _


class WhoComesForm(Popover):
    def __init__(self, page: Page, id: str) -> None:
        campaign = page.campaign
        super().__init__(page, _("Who will come"), _("Apply"), about=lambda: campaign.get(Quest, id).id)
        self._home, self._id = page, id
        party = expected_party.of(campaign, campaign.get(Quest, id), current=False)
        pgs = campaign.existing(Character, campaign.active_pgs())
        self.picker = PeoplePicker(campaign, pgs, [each.id for each in party.sheets])
        self.coming, self._size = Choice(_("How many of them come")), party.size if party.is_drawn else 0
        self.coming.edited.connect(self._note_size)
        self.picker.changed.connect(self._offer_sizes)
        self._offer_sizes()
        self.current = Tick(_("As they are now, and not rested"))
        self.current.fill(page.desk.weigh_current_state)
        self.kept = KeptFields(page.desk.typed, "who comes", names=self.picker.typed)
        how_many = row(label(_("Of those ticked, there come"), "muted"), self.coming, None)
        self.open(column(self.picker, how_many, self.current), self.picker.typed)

    def _note_size(self) -> None:
        self._size = self.coming.read()

    def _offer_sizes(self) -> None:
        self.coming.offer(assumptions.sizes_of_party(listed := len(self.picker.ticked())))
        self.coming.fill(self._size if self._size < listed else 0)

    def accept(self) -> None:
        def choose(draft: Draft) -> None:
            party, drawn = tuple(require_someone(self.picker.read())), self.coming.read()
            # Left unnamed, the list takes in the PGs that are made later.
            size_if_unnamed = drawn or expected_party.usual_size(len(party))
            is_everyone = set(party) == set(draft.active_pgs()) and size_if_unnamed == (drawn or len(party))
            prep.edit(draft, draft.get(Quest, self._id), party=() if is_everyone else party, drawn=drawn)

        self._home.desk.weigh_current_state = self.current.read()
        self._home.desk.run(choose, self.dismiss)
        self._home.refresh()
