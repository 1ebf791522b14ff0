"""Counts each speaker's actions, long actions and dice."""

from collections.abc import Iterable

from msgspec import Struct, field

from fato_desk.campaign.model.events import Said
from fato_desk.rules.abilities import LONG_ACTION
from fato_desk.rules.names import fold


class Speaker(Struct):
    name: str
    character: str | None = None
    actions: int = 0
    long_actions: list[str] = field(default_factory=list)  # their keys
    near_misses: int = 0
    dice: list[int] = field(default_factory=list)  # the d10s, the oldest first
    training: str = ""  # a key for these actions as one training


def key_of(action: Said) -> str:
    """The ledger keeps this key, so that nothing is paid twice. It is the same in HTML and in text."""
    import hashlib  # loading OpenSSL would slow the launch

    start = f"{fold(action.speaker)}|{action.clock}|{action.text[:LONG_ACTION]}"
    return hashlib.sha256(start.encode()).hexdigest()[:16]


def by_speaker(lines: Iterable[tuple[Said, str | None]]) -> list[Speaker]:
    """Each line comes with the character whose it is, if that is known."""
    speakers: dict[str, Speaker] = {}
    for said, character in lines:
        if not (said.is_action or said.faces):
            continue
        speaker = speakers.setdefault(character or fold(said.speaker), Speaker(said.speaker, character))
        speaker.dice += said.faces if said.are_d10 else ()
        if said.is_action:
            speaker.actions += 1
            speaker.training = speaker.training or f"training {key_of(said)}"
            speaker.long_actions += [key_of(said)] if said.is_long else []
            speaker.near_misses += said.is_near_miss
    return list(speakers.values())
