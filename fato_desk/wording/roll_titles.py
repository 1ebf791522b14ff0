"""The panel's sentences: who is about to do what to whom, and how it went."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from fato_desk.campaign.model import events as e
from fato_desk.rules.characteristics import Characteristic
from fato_desk.rules.check import Degree
from fato_desk.rules.melee import Move, Verdict
from fato_desk.wording import breakdowns, roll_lines
from fato_desk.wording.figures import capital, listed
from fato_desk.wording.language import _, ngettext
from fato_desk.wording.terms import term

_MOST_NAMES = 2
_INFINITIVE = re.compile(r"\w+(re|rsi|r[lg]l?[oaie]|rne)\b", re.IGNORECASE)
_HAS_ITS_OWN_LINK = re.compile(r"(di|un[oa]?|il|l[oae]|i|gli|to|an?|the) |(d|l|un)['’]", re.IGNORECASE)


class Sentence(NamedTuple):
    """The `lead` is written out, and what follows it stands in a control where it can be changed."""

    lead: str
    whole: str

    @classmethod
    def of(cls, lead: str, rest: str) -> "Sentence":
        return cls(lead, f"{lead} {rest}".strip())


def is_a_verb(purpose: str) -> bool:
    return bool(_INFINITIVE.match(purpose))


def trying(names: Sequence[str], characteristic: Characteristic, purpose: str, is_typing: bool) -> Sentence:
    """Join the rollers to the purpose, whether that is a verb or not. A first word may be unfinished."""
    count = len(names) or 1
    who = _("{n} people", n=count) if count > _MOST_NAMES else listed(names) or _("Someone")
    tries = ngettext("{who} tries", "{who} try", count, who=who)
    tries_to = ngettext("{who} tries to", "{who} try to", count, who=who)
    if not purpose.strip():
        return Sentence(tries_to, f"{tries} {_('a {test}', test=breakdowns.check_name(characteristic))}")
    if _HAS_ITS_OWN_LINK.match(purpose):
        return Sentence.of(tries, purpose)
    may_be_a_verb = is_a_verb(purpose) or (is_typing and " " not in purpose)
    return Sentence.of(tries_to if may_be_a_verb else f"{tries}:", purpose)


def using(names: Sequence[str], ability: str) -> Sentence:
    who = _("{n} people", n=len(names)) if len(names) > _MOST_NAMES else listed(names)
    return Sentence.of(ngettext("{who} uses", "{who} use", len(names), who=who), ability)


def _blow(roll: e.Roll, move: Move, name: str) -> str:
    other, won = roll.opponent.name if roll.opponent else "", roll.verdict.wins
    if move is Move.ATTACK:
        return (
            _("{name} hits {other}", name=name, other=other)
            if won
            else _("{name} misses {other}", name=name, other=other)
        )
    if not won and other:
        return _("{name} hits {other}", name=other, other=name)
    if move is Move.PARRY:
        return _("{name} parries", name=name) if won else _("{name} fails to parry", name=name)
    return _("{name} dodges", name=name) if won else _("{name} fails to dodge", name=name)


def verdict(roll: e.Roll) -> str:
    """Say how the roll went, beginning with whoever acted."""
    name = roll.who.name if roll.who else _("Someone")
    if roll.verdict is Verdict.TIE:
        return f"{name}: {_('a tie, for the Fato to rule')}"
    if roll.move:
        return _blow(roll, roll.move, name).strip()
    assert isinstance(roll, e.CheckRolled)
    if roll.rival:
        return capital(roll_lines.winner(roll, roll.rival))
    went = _("{name} succeeds", name=name) if roll.verdict.wins else _("{name} fails", name=name)
    return went if roll.outcome.degree is Degree.FAILURE else f"{went}: {term(roll.outcome.degree)}"


def how(roll: e.Roll) -> str:
    """Say what the dice were measured against, and whose they were if the verdict begins with another."""
    if isinstance(roll, e.MeleeRolled):
        score = roll_lines.score_line(roll)
    elif isinstance(roll, e.CheckRolled) and not roll.move:
        name = breakdowns.check_name(roll.characteristic, roll.task, roll.ability)
        return breakdowns.commas(
            capital(roll.purpose), roll_lines.attempted(roll, name), breakdowns.cd(roll.check.cd)
        )
    else:
        score = roll_lines.die(roll.faces[0])
    if roll.move is Move.ATTACK or not roll.who:
        return capital(score)
    return _(
        "{move} of {name}: {score}",
        move=capital(term(roll.move or Move.DODGE)),
        name=roll.who.name,
        score=score,
    )
