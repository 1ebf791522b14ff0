"""A record says what it belongs to, so that `cleanup` can remove it when that goes."""

from typing import Self

from fato_desk.rules.stored import Stored


def joined_id(first: str | None, second: str | None) -> str:
    """Return the id of a record that exists once for each such pair, such as a giocata and a character."""
    return f"{first or ''}:{second or ''}"


class Owned(Stored, frozen=True):
    """This record is deleted with any of its owners."""

    @property
    def owners(self) -> tuple[str, ...]:
        raise NotImplementedError


class AtTable(Stored, frozen=True):
    """This record lasts until the giocata in its `giocata` is closed."""

    def without(self, character: str) -> Self | None:
        """Return what is left of this record once that character has left the table."""
        return self


class OnePerGiocata(Stored, frozen=True):
    """This record's id joins a giocata and a subject, either of which may be missing."""

    id: str

    @property
    def giocata(self) -> str | None:
        return self.id.partition(":")[0] or None

    @property
    def subject(self) -> str | None:
        return self.id.partition(":")[2] or None
