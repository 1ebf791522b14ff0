"""The base of every value that reaches a file."""

from msgspec import Struct


class Stored(Struct, frozen=True, forbid_unknown_fields=True):
    """A field that this release does not know is refused: the next write would drop it."""
