"""New CDs for a wanted chance: shown before and after, and applied as one step."""

from fractions import Fraction
from functools import partial

from fato_desk.campaign.model.quest_records import Prepared, Quest
from fato_desk.campaign.quests import playing, prep
from fato_desk.campaign.rolls import prepared_tests
from fato_desk.forecast import quest
from fato_desk.forecast.quest import Goal, Retuning
from fato_desk.odds import reverse
from fato_desk.rules.refusal import Refusal
from fato_desk.ui.background import Job
from fato_desk.ui.pages.prep.outlook import QuestOutlook
from fato_desk.ui.widgets.buttons import Button
from fato_desk.ui.widgets.layout import column, label
from fato_desk.ui.widgets.lists import Listed, NameList
from fato_desk.ui.widgets.overlays import Popover
from fato_desk.ui.widgets.page import Page
from fato_desk.wording import breakdowns
from fato_desk.wording.figures import estimated, percent, signed
from fato_desk.wording.language import _
from fato_desk.wording.refusals import explain


class RetuningForm(Popover):
    def __init__(self, page: Page, outlook: QuestOutlook, id: str, goal: Goal, wanted: Fraction) -> None:
        def shown_quest() -> str:
            return page.campaign.get(Quest, outlook.quest.id if outlook.quest else "").id

        super().__init__(
            page, _("CDs for about {chance}", chance=percent(wanted)), _("Apply"), about=shown_quest
        )
        self._home, self._outlook, self._id, self._goal, self._wanted = page, outlook, id, goal, wanted
        self._cds: dict[str, int] = {}
        self.job = Job(self)
        self.job.refused.connect(self._obstruct)
        self.figures, self.remark = label(role="figure"), label(role="muted", wrap=True)
        self.changes = NameList(_("The CDs that would change"))
        self.changes.picked.connect(self._offer_lock)
        self._lock = Button("", self._flip_lock)
        page.desk.changed.connect(self._work_out)
        self.open(
            column(self.figures, self.remark, (self.changes, 1), gap=4), self.changes, self._lock, height=400
        )
        self._work_out()

    def _work_out(self) -> None:
        if self.isHidden():
            return
        self._cds = {}
        self.accept_button.setEnabled(False)
        self.figures.setText("…")
        self.remark.setText(_("Looking…"))
        self._offer_lock()
        try:
            itinerary = self._outlook.itinerary(self._home.campaign.get(Quest, self._id))
        except Refusal as refusal:
            self._obstruct(refusal)
        else:
            self.job.start(partial(quest.retune, itinerary, self._goal, self._wanted), self._show)

    def _obstruct(self, refusal: Refusal) -> None:
        self.job.stop()
        self.remark.setText(explain(refusal))

    def _verdict(self, found: Retuning) -> str:
        if found.is_reached:
            return "" if found.cds else _("It is there already.")
        if not found.tunable:
            return _("No free CD bears on it: give a Test a consequence or an exit, or tune a fight.")
        nearest = estimated(self._goal.chance_in(found.after))
        return _(
            "No CDs get to {wanted}. The nearest is {nearest}: the rest is up to the fights.",
            wanted=percent(self._wanted),
            nearest=nearest,
        )

    def _show(self, found: Retuning) -> None:
        campaign, self._cds = self._home.campaign, found.cds

        def shift(goal: Goal) -> str:
            return " → ".join(estimated(goal.chance_in(each)) for each in (found.before, found.after))

        self.figures.setText(shift(self._goal))
        both = _(
            "They get through {through}. Someone goes down {down}.",
            through=shift(Goal.THROUGH),
            down=shift(Goal.ANYONE_DOWN),
        )
        self.remark.setText(f"{self._verdict(found)} {both}".strip())
        lines = [
            Listed(
                each.id,
                f"{scene.name} › {each.name}",
                tag=self._change(each, found.cds.get(each.id, each.cd)),
                is_faded=each.locked,
            )
            for scene in prep.scenes_of(campaign, campaign.get(Quest, self._id))
            for each in prep.checks_of(campaign, scene)
            if each.locked or each.id in found.cds
        ]
        self.changes.offer(lines, self.changes.read())
        self.accept_button.setEnabled(bool(found.cds))
        self._offer_lock()

    def _change(self, prepared: Prepared, cd: int) -> str:
        """With the group's chance."""
        if prepared.locked:
            return f"{breakdowns.cd(cd)}, {_('locked')}"
        campaign = self._home.campaign
        people = playing.party_of(campaign, campaign.get(Quest, self._id))
        party = playing.sheets_of(campaign, people, current=self._home.desk.weigh_current_state)
        checks = [check for _sheet, check in prepared_tests.who_takes(campaign, prepared, party)]
        least = prepared_tests.should_pass(prepared, prepared_tests.group_size(campaign, prepared, party))
        before, after = (percent(reverse.chance_at(checks, least, each), 0) for each in (prepared.cd, cd))
        return f"{breakdowns.cd(prepared.cd)} → {signed(cd)}   ({before} → {after})"

    def _chosen(self) -> Prepared | None:
        return self._home.campaign.find(Prepared, self.changes.read())

    def _offer_lock(self) -> None:
        chosen = self._chosen()
        self._lock.setText(_("Unlock this CD") if chosen and chosen.locked else _("Lock this CD"))
        self._lock.setEnabled(chosen is not None)

    def _flip_lock(self) -> None:
        if chosen := self._chosen():
            self._home.desk.run(lambda draft: prep.edit(draft, chosen, locked=not chosen.locked))

    def accept(self) -> None:
        if cds := self._cds:
            self.dismiss()
            self._home.desk.run(
                lambda draft: prep.set_cds(draft, draft.get(Quest, self._id), cds), self._home.announce
            )
