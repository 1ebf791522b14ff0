"""What the days that have passed mean for a campaign that is being opened."""

from datetime import date
from functools import partial
from textwrap import shorten

from fato_desk.campaign.roster import effects
from fato_desk.campaign.story import memos
from fato_desk.rules.character import Character
from fato_desk.ui.desk import Desk
from fato_desk.wording.language import _, ngettext

_MOST_NAMED = 3


def on_opening(desk: Desk) -> None:
    campaign, today = desk.campaign, date.today()
    bearers = [
        each.id
        for each in campaign.all(Character)
        if any(effect.is_over_on(today) for effect in each.state.effects)
    ]
    if bearers:
        desk.run(partial(effects.expire_by_date, people=bearers))
    if due := [each for each in memos.open_threads(campaign) if memos.is_due(each, today)]:
        named = "; ".join(shorten(each.text, 70, placeholder="…") for each in due[:_MOST_NAMED])
        count = ngettext(
            "{n} thread is due: {threads}", "{n} threads are due: {threads}", len(due), threads=named
        )
        desk.informed.emit(f"{count.rstrip('.')}. {_('See Trame › Pending.')}")
