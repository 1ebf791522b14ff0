"""These forms resume and close a giocata."""

from PySide6.QtWidgets import QGridLayout, QLabel, QLayout, QWidget

from fato_desk.campaign.model.draft import Draft, Step
from fato_desk.campaign.model.events import Saying
from fato_desk.campaign.model.records import Giocata, PeEntry, PostDraft, Request, Status
from fato_desk.campaign.model.validation import PE_BOUNDS
from fato_desk.campaign.quests import playing
from fato_desk.campaign.roster import experience
from fato_desk.campaign.story import chat_posts, posts, waiting
from fato_desk.campaign.table import giocate
from fato_desk.campaign.table.giocate import Drift, Reward
from fato_desk.rules.character import Character, Role
from fato_desk.rules.gauges import Gauge
from fato_desk.ui.look import theme
from fato_desk.ui.widgets.buttons import Button, Segments
from fato_desk.ui.widgets.choices import Choice
from fato_desk.ui.widgets.fields import NumberField, TextField
from fato_desk.ui.widgets.keeping import KeptFields
from fato_desk.ui.widgets.layout import ShortLabel, column, label, row, scrolling
from fato_desk.ui.widgets.overlays import Popover
from fato_desk.ui.widgets.page import Page
from fato_desk.wording import days, esito
from fato_desk.wording.breakdowns import commas
from fato_desk.wording.chat_posts import actions_of
from fato_desk.wording.figures import listed, number
from fato_desk.wording.language import _, ngettext
from fato_desk.wording.prep import items_line
from fato_desk.wording.terms import term


def _bounded(lines: QLayout, height: int) -> QWidget:
    area = scrolling(lines)
    area.setFixedHeight(min(380, height))
    return area


def _differences(drift: Drift) -> str:
    pairs = [
        (term(gauge), number(drift.then.level(gauge)), number(drift.now.level(gauge))) for gauge in Gauge
    ]
    states = (sheet.character.state for sheet in drift)
    then, now = (state.names for state in states)
    pairs.append((_("Effects"), ", ".join(then) or "—", ", ".join(now) or "—"))
    lines = [
        _("{what}: was {then}, now {now}", what=what, then=then, now=now)
        for what, then, now in pairs
        if then != now
    ]
    return "\n".join(lines) or _("Its effects have run on")


class ResumeForm(Popover):
    def __init__(self, page: Page, giocata: Giocata, changed: list[Drift]) -> None:
        def still_paused() -> str:
            return "".join(each.id for each in page.campaign.giocate(Status.PAUSED) if each.id == giocata.id)

        super().__init__(page, _("Resume “{name}”", name=giocata.name), _("Resume"), about=still_paused)
        self._owner, self._desk, self._giocata = page, page.desk, giocata
        self.choices: dict[str, Segments] = {}
        lines, height = column(), theme.GAP
        for drift in changed:
            choice = self.choices[drift.now.id] = Segments([(False, _("As now")), (True, _("As then"))])
            text = column(
                ShortLabel(drift.now.name, "strong"), label(_differences(drift), "muted", wrap=True), gap=2
            )
            lines.addLayout(row((text, 1), choice))
            height += 32 + 19 * sum(1 + len(line) // 44 for line in _differences(drift).splitlines())
        self.all_as_then = Button(_("Everyone as then"), self._all_as_then)
        hint = label(_("These have changed since the pause. Choose how each comes back."), "muted", wrap=True)
        self.open(column(hint, _bounded(lines, height)), self.accept_button, self.all_as_then)

    def _all_as_then(self) -> None:
        for choice in self.choices.values():
            choice.fill(True)
        self.accept_button.setFocus()

    def accept(self) -> None:
        as_then = [character for character, choice in self.choices.items() if choice.read()]
        self._desk.run(lambda draft: giocate.resume(draft, self._giocata.id, as_then), self._owner.show_step)


def resume(page: Page, giocata: Giocata) -> None:
    if changed := giocate.drift(page.campaign, giocata):
        ResumeForm(page, giocata, changed)
    else:
        page.desk.run(lambda draft: giocate.resume(draft, giocata.id), page.show_step)


def _unfinished(page: Page) -> str:
    """Return what closing the giocata would drop."""
    campaign = page.campaign
    lines = esito.lines(campaign, page.desk.journal.since_last_post(campaign.live_id), ())
    blows, untold = len(campaign.owed_blows()), sum(each.ticked for each in lines)
    rolls = sum(each.giocata == campaign.live_id for each in campaign.all(Request))
    unsent = sum(bool(each.text) and posts.is_at_hand(campaign, each) for each in campaign.all(PostDraft))
    waiting_parts = len(page.desk.outbox.waiting)
    whispers = sum(each.said.kind is Saying.WHISPER for each in chat_posts.still_open(campaign))
    parts = (
        whispers and ngettext("{n} whisper not answered", "{n} whispers not answered", whispers),
        unsent and ngettext("{n} post not sent", "{n} posts not sent", unsent),
        waiting_parts
        and ngettext("{n} part of a post not copied", "{n} parts of a post not copied", waiting_parts),
        blows and ngettext("{n} blow with no damage yet", "{n} blows with no damage yet", blows),
        rolls and ngettext("{n} roll asked for", "{n} rolls asked for", rolls),
        untold and ngettext("{n} line not yet told", "{n} lines not yet told", untold),
    )
    return listed(each for each in parts if each)


class CloseForm(Popover):
    def __init__(self, page: Page) -> None:
        self._giocata = page.campaign.require_live()
        super().__init__(
            page,
            _("Close “{name}”", name=self._giocata.name),
            _("Close the giocata"),
            about=page.live_giocata,
        )
        self._owner, self._desk = page, page.desk
        self.rewards: dict[str, tuple[NumberField, TextField]] = {}
        quest, grid = playing.quest_at_table(page.campaign), QGridLayout()
        grid.setColumnStretch(4, 1)
        people = page.campaign.existing(Character, giocate.took_part(page.campaign))
        events = [each.event for each in page.desk.journal.of_giocata(self._giocata.id) if not each.undone]
        self._played = waiting.who_took_part(page.campaign, self._giocata, events)
        counted = {each.character: each for each in chat_posts.counts(page.campaign)}
        self.counts: dict[str, QLabel] = {}
        for line, character in enumerate(each for each in people if each.role is Role.PG):
            amount, reason = (
                NumberField("pe", (0, PE_BOUNDS[1])),
                TextField(_("Reason"), f"{_('Reason')}: {character.name}"),
            )
            has_played = character.id in self._played
            paid = experience.reward_of(page.campaign, character.id, quest) if quest else None
            amount.fill(quest.reward if quest and has_played and not paid else 0)
            count = actions_of(counted.get(character.id)) if has_played else _("did not play")
            count += "\n" + _("had this quest's PE on {day}", day=days.short(paid.day)) if paid else ""
            self.counts[character.id] = label(count, "small")
            self.rewards[character.id] = amount, reason
            name = ShortLabel(character.name)
            name.setMaximumWidth(150)
            for place, widget in enumerate(
                (name, self.counts[character.id], amount, label("PE", "muted"), reason)
            ):
                grid.addWidget(widget, line, place)
        hint = _(
            "Reward each PG, above all for how it was played, or leave 0. A note for the gestione is copied."
        )
        first = next((amount for amount, _reason in self.rewards.values()), self.accept_button)
        self.for_all = NumberField("pe", (0, PE_BOUNDS[1]), optional=True)
        self.for_all.setPlaceholderText("—")
        self.for_all.edited.connect(self._give_to_all)
        to_all = row(
            label(_("The same for all who played"), "muted"), self.for_all, label("PE", "muted"), None
        )
        body = column(label(hint, "muted", wrap=True), to_all, _bounded(grid, 38 * len(self.rewards)))
        have_had_it = giocate.have_shared_the_prize(page.campaign, quest) if quest else set()
        everyone, nobody = (
            (tuple(each for each in self.rewards if each in self._played), _("shared out")),
            ((), _("not given")),
        )
        alone = [((each.id,), _("to {name}", name=each.name)) for each in people if each.id in self.rewards]
        self.prize_to = Choice(_("Reward"), [everyone, *alone, nobody])
        self.prize_to.setParent(self)
        is_due = quest and playing.is_quest_won(page.campaign) and have_had_it.isdisjoint(everyone[0])
        self.prize_to.fill(everyone[0] if is_due else ())
        self.prize_to.setVisible(bool(quest and quest.prize))
        if quest and quest.prize:
            before = _("already shared once") if have_had_it else ""
            body.addLayout(row((ShortLabel(commas(before, items_line(quest.prize))), 2), (self.prize_to, 1)))
        self.unfinished = label(role="accent", wrap=True)
        self.unfinished.setParent(self)
        body.addWidget(self.unfinished)
        self._show_unfinished()
        page.desk.changed.connect(self._show_unfinished)
        self._keep_rewards()
        self.open(body, first)

    def _give_to_all(self) -> None:
        for id, (amount, _reason) in self.rewards.items():
            if id in self._played and (figure := self.for_all.peek()) is not None and self.for_all.hasFocus():
                amount.fill(figure)
                amount.edited.emit()

    def _keep_rewards(self) -> None:
        """The first release kept these by a PG's place and name, which only this form can translate."""
        typed, giocata, fields = self._desk.typed, self._giocata.id, dict[str, QWidget]()
        for place, (id, (amount, reason)) in enumerate(self.rewards.items(), 1):
            fields |= {f"amount {id}": amount, f"reason {id}": reason}
            name = self._desk.campaign.get(Character, id).name
            typed.rename(f"CloseForm/{giocata}/{place} PE", f"close/{giocata}/amount {id}")
            typed.rename(f"CloseForm/{giocata}/Motivo: {name}", f"close/{giocata}/reason {id}")
        self.kept = KeptFields(typed, "close", for_all=self.for_all, prize_to=self.prize_to, **fields)

    def _show_unfinished(self) -> None:
        what = _unfinished(self._owner) if self._owner.campaign.live else ""
        self.unfinished.setText(_("Closing leaves behind {what}.", what=what) if what else "")
        self.unfinished.setVisible(bool(what))

    def accept(self) -> None:
        def close(draft: Draft) -> None:
            rewards = {
                id: Reward(amount.read(), reason.text().strip())
                for id, (amount, reason) in self.rewards.items()
            }
            idle = [id for id, reward in rewards.items() if not reward.amount and id not in self._played]
            giocate.close(draft, rewards, self.prize_to.read(), idle)

        def closed(step: Step) -> None:
            self.dismiss()
            self._desk.copy_for_gestione(step.added(PeEntry))

        self._desk.run(close, closed)
