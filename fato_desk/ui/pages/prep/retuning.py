"""New CDs for a wanted chance: shown before and after, and applied as one step."""

from fractions import Fraction

from fato_desk.campaign.model.quest_records import Prepared, Quest
from fato_desk.campaign.quests import expected_party, prep
from fato_desk.forecast import retuning
from fato_desk.forecast.itinerary import Itinerary
from fato_desk.forecast.prepared_odds import PreparedOdds
from fato_desk.forecast.retuning import Goal, Retuning
from fato_desk.rules.refusal import Refusal
from fato_desk.ui.background import Job
from fato_desk.ui.pages.prep.outlook import QuestOutlook
from fato_desk.ui.widgets.buttons import Button
from fato_desk.ui.widgets.choices import Choice
from fato_desk.ui.widgets.fields import NumberField
from fato_desk.ui.widgets.layout import column, label, row
from fato_desk.ui.widgets.lists import Listed, NameList
from fato_desk.ui.widgets.overlays import Popover
from fato_desk.ui.widgets.page import Page
from fato_desk.wording import breakdowns, forecasts
from fato_desk.wording.figures import estimated, percent, signed
from fato_desk.wording.language import _
from fato_desk.wording.refusals import explain


class RetuningForm(Popover):
    def __init__(self, page: Page, outlook: QuestOutlook, id: str) -> None:
        def shown_quest() -> str:
            return page.campaign.get(Quest, outlook.route.quest.id if outlook.route else "").id

        super().__init__(page, _("Tune the quest's CDs"), _("Apply"), about=shown_quest)
        self._home, self._outlook, self._id = page, outlook, id
        self._cds: dict[str, int] = {}
        self._asked: tuple[Goal, Fraction] | None = None
        self.job = Job(self)
        self.job.refused.connect(self._obstruct)
        goals = [
            (Goal.THROUGH, _("They should get through")),
            (Goal.ANYONE_DOWN, _("Someone should go down")),
        ]
        self.goal, self.wanted = Choice(_("What to aim for"), goals), NumberField("percent", (1, 99))
        self.goal.setSizeAdjustPolicy(Choice.SizeAdjustPolicy.AdjustToContents)
        self.wanted.stride = 5
        self.wanted.fill(70)
        self.goal.edited.connect(lambda: self.wanted.fill(70 if self.goal.read() is Goal.THROUGH else 30))
        self.propose = Button(_("Propose CDs"), self._propose_or_stop)
        self.job.busy_changed.connect(
            lambda is_busy: self.propose.setText(_("Stop") if is_busy else _("Propose CDs"))
        )
        self.figures, self.remark = label(role="figure"), label(role="muted", wrap=True)
        self.changes = NameList(_("The CDs that would change"))
        self.changes.picked.connect(self._offer_lock)
        self._lock = Button("", self._flip_lock)
        page.desk.changed.connect(self._work_out)
        wish = row(self.goal, self.wanted, label(_("times in 100"), "muted"), None, self.propose, gap=6)
        self.open(
            column(wish, self.figures, self.remark, (self.changes, 1), gap=4),
            self.wanted,
            self._lock,
            height=440,
        )
        self._work_out()

    def _propose_or_stop(self) -> None:
        def ask() -> None:
            self._asked = None if self.job.busy else (self.goal.read(), Fraction(self.wanted.read(), 100))
            self._work_out()

        self._home.desk.attempt(ask)

    def _work_out(self) -> None:
        if self.isHidden():
            return
        self.job.stop()
        self._cds = {}
        self.accept_button.setEnabled(False)
        self.figures.setText("")
        self.remark.setText(
            _("Say how often, and the CDs that give it are proposed. Nothing changes until you apply them.")
        )
        self._offer_lock()
        if self._asked:
            self._goal, self._wanted = self._asked
            self._show(Fraction(0))
            try:
                itinerary = Itinerary(self._outlook.route_of(self._home.campaign.get(Quest, self._id)))
                self.job.follow(retuning.search(itinerary, *self._asked), self._show)
            except Refusal as refusal:
                self._obstruct(refusal)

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

    def _show(self, found: Fraction | Retuning) -> None:
        if isinstance(found, Fraction):
            self.remark.setText(f"{_('Looking…')} {percent(found, 0)}")
            return
        self.job.stop()
        campaign, self._cds = self._home.campaign, found.cds

        def shift(goal: Goal) -> str:
            return " → ".join(estimated(goal.chance_in(each)) for each in (found.before, found.after))

        self.figures.setText(shift(self._goal))
        through = _("They get through {chance}", chance=shift(Goal.THROUGH))
        dangers = forecasts.in_brief(found.after.dangers, found.before.dangers)
        self.remark.setText(f"{self._verdict(found)} {through} · {dangers}".strip())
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
        party = expected_party.of(
            campaign, campaign.get(Quest, self._id), current=self._home.desk.weigh_current_state
        )
        before, after = (
            percent(PreparedOdds(campaign, prepared, party).at(each), 0) for each in (prepared.cd, cd)
        )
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
        if (self.goal.read(), Fraction(self.wanted.peek() or 0, 100)) != self._asked:
            self.job.stop()
            self._propose_or_stop()
        elif cds := self._cds:
            self.dismiss()
            self._home.desk.run(
                lambda draft: prep.set_cds(draft, draft.get(Quest, self._id), cds), self._home.announce
            )
