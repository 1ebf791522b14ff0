"""Where things stand: the scene, the last post, the open threads and the rolls still owed."""

from collections.abc import Callable
from functools import partial

from fato_desk.campaign.model import events as e
from fato_desk.campaign.model.records import Memo
from fato_desk.campaign.quests import playing
from fato_desk.campaign.story import memos, posts
from fato_desk.campaign.story.addresses import Address
from fato_desk.rules.character import Character
from fato_desk.ui.destinations import ToTable
from fato_desk.ui.forms.memos import MemoForm
from fato_desk.ui.widgets.page import Page
from fato_desk.ui.widgets.passages import Passage, Passages
from fato_desk.wording.diary import who_knows
from fato_desk.wording.figures import listed
from fato_desk.wording.language import _
from fato_desk.wording.status import awaited_roll

_END_OF_A_POST = 320  # characters


class WhereThingsStand(Passages):
    def __init__(self, page: Page, show_scene: Callable[[], None]) -> None:
        super().__init__(
            _("Pending"),
            _("Nothing is pending. Open threads, rolls still owed and your last post are kept here."),
        )
        self._page, self._desk, self._campaign, self._show_scene = page, page.desk, page.campaign, show_scene

    def count(self) -> int:
        campaign = self._campaign
        owed = sum(
            len(set(each.waiting).intersection(campaign.at_table())) for each in campaign.requests_here()
        )
        return (
            owed
            + len(campaign.owed_blows())
            + len(posts.unsent_whispers(campaign))
            + len(self._desk.outbox.waiting)
            + sum(each.is_thread for each in campaign.all(Memo))
        )

    def _last_post(self) -> list[Passage]:
        entry = self._desk.journal.last_post(self._campaign.live_id)
        if entry is None or not isinstance(post := entry.event, e.Posted):
            return []
        told = post.story or post.text
        text = told if len(told) <= _END_OF_A_POST else "…" + told[-_END_OF_A_POST:].partition(" ")[2]
        again = (_("Copy"), partial(self._desk.copy_for_chat, lambda: post.text))
        return [
            Passage(_("Last post, {when}", when=f"{entry.time.astimezone():%d/%m %H:%M}"), "", text, (again,))
        ]

    def refresh(self) -> None:
        campaign, desk, found = self._campaign, self._desk, list[Passage]()
        if scene := playing.scene_at_table(campaign):
            found.append(Passage(_("Scene"), "", scene.name, ((_("Show"), self._show_scene),)))

        for character in campaign.at_table():
            for request in campaign.requests(character):
                text = f"{campaign.who(character).name}: {awaited_roll(campaign, request)}"
                found.append(
                    Passage(
                        _("Rolls still owed"), "", text, ((_("Go"), partial(desk.go_to, ToTable(character))),)
                    )
                )
        for blow in campaign.owed_blows():
            for bearer in campaign.existing(Character, [blow.waits_on or ""]):
                go = (_("Go"), partial(desk.go_to, ToTable(bearer.id)))
                found.append(Passage(_("Damage owed"), "", f"{bearer.name} {blow.blow.formula}", (go,)))
        for draft in posts.unsent_whispers(campaign):
            to = listed(each.name for each in campaign.existing(Character, Address.of(draft.subject).people))
            show = partial(desk.go_to, ToTable(draft=draft))
            found.append(Passage(_("Not yet sent"), to, draft.text[:_END_OF_A_POST], ((_("Go"), show),)))
        for part in desk.outbox.waiting[:1]:
            copy = (_("Copy part {n} of {count}", n=part.number, count=part.out_of), desk.outbox.copy_next)
            found.append(Passage(_("Not yet sent"), "", part.text[:_END_OF_A_POST], (copy,)))
        for memo in memos.open_threads(campaign):
            close = partial(desk.run, partial(memos.edit, id=memo.id, is_thread=False), self._page.announce)
            commands = ((_("Edit…"), partial(MemoForm, self._page, memo.id)), (_("Close it"), close))
            known = who_knows(campaign, memo.public, memo.known_to) if memo.public or memo.known_to else ""
            found.append(Passage(_("Open threads"), known, memo.text, commands))
        desk.attempt(lambda: found.extend(self._last_post()))
        self.present(found)
