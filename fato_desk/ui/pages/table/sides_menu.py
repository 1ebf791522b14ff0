"""This menu puts PNGs among the foes, with the party, or out of the fight."""

from collections.abc import Sequence
from functools import partial

from fato_desk.campaign.table import sides
from fato_desk.rules.character import Character, Role
from fato_desk.ui.desk import Desk
from fato_desk.ui.widgets.buttons import MenuItem, ticked
from fato_desk.wording.language import _
from fato_desk.wording.status import ALLEGIANCES


def sides_menu(desk: Desk, people: Sequence[str]) -> list[MenuItem]:
    """It is empty if none of them is a PNG."""
    pngs = [each for each in desk.campaign.existing(Character, people) if each.role is Role.PNG]
    now = {sides.allegiance_of(desk.campaign, each) for each in pngs}
    return [
        (
            ticked(_(text), now == {side}),
            partial(desk.run, partial(sides.set_allegiances, changed={each.id: side for each in pngs})),
        )
        for side, text in ALLEGIANCES.items()
        if pngs
    ]
