"""The game's figures for weapons are not known, so these are our own examples to start from."""

from typing import NamedTuple

from fato_desk.wording.language import _


class ReadyWeapon(NamedTuple):
    name: str
    damage: str


def ready_weapons() -> list[ReadyWeapon]:
    """Return the examples, weakest first. Wherever they are offered, `examples_notice` goes with them."""
    return [
        ReadyWeapon(_("Dagger"), "1d4"),
        ReadyWeapon(_("Bow"), "1d6"),
        ReadyWeapon(_("Sword"), "1d6+1"),
        ReadyWeapon(_("Axe"), "1d8+1"),
        ReadyWeapon(_("Greatsword"), "2d6+1"),
    ]


def examples_notice() -> str:
    return _("These figures are our examples, not the game's.")
