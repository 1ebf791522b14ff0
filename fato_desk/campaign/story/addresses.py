"""Whom a post is for, and who speaks it."""

from typing import NamedTuple

_AS = "as "


class Address(NamedTuple):
    """With neither field set, it is the Esito: the Fato's own voice, to everyone."""

    to: tuple[str, ...] = ()  # the PGs of a whisper
    voice: str | None = None  # a PNG

    @property
    def people(self) -> tuple[str, ...]:
        return (self.voice,) if self.voice else self.to

    @property
    def subject(self) -> str | None:
        """This is stored in the id of its draft."""
        return _AS + self.voice if self.voice else "+".join(sorted(self.to)) or None

    @classmethod
    def of(cls, subject: str | None) -> "Address":
        if subject and subject.startswith(_AS):
            return cls(voice=subject.removeprefix(_AS))
        return cls(tuple(subject.split("+")) if subject else ())


EVERYONE = Address()
