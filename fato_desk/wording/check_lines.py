"""A prepared Test typed as one line, such as `Scassinare, Destrezza -2`. It is read in either language."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any

from msgspec.structs import replace

from fato_desk.campaign.model.quest_records import Prepared, PreparedOutcome, Takers, When
from fato_desk.campaign.model.state import Campaign
from fato_desk.rules.abilities import Ability
from fato_desk.rules.characteristics import Characteristic, Task
from fato_desk.rules.names import clean_name, fold
from fato_desk.rules.refusal import Cause, Refusal
from fato_desk.wording.figures import capital
from fato_desk.wording.terms import by_name, short, term

Subject = Characteristic | Task | Ability
Fields = dict[str, Any]
_LONGEST_DETAIL = 6  # words
_IN_ENGLISH = {
    "strength": Characteristic.FORZA,
    "dexterity": Characteristic.DESTREZZA,
    "endurance": Characteristic.RESISTENZA,
    "aim": Characteristic.MIRA,
    "perception": Characteristic.PERCEZIONE,
    "intuition": Characteristic.INTUIZIONE,
    "insight": Characteristic.INTUIZIONE,
}
_A_CD = r"(?<![\w+–−-])(?:CD ?[+–−-]? ?|[+–−-])[0-9]{1,2}\b"
_DICE = r"[0-9]*d[0-9]+(?: ?[+-] ?[0-9]+)?"


def _cd(*found: str | None) -> Fields:
    return {"cd": int(next(filter(None, found)).replace(" ", ""))}


def _damage(*found: str | None) -> Fields:
    return {"outcomes": {When.FAILURE: PreparedOutcome(damage=next(filter(None, found)))}}


def _least(count: str) -> Fields:
    return {"least": int(count) if count.isdigit() else 1}


_DETAILS: dict[str, Callable[..., Fields]] = {
    r"cd ?([+-]? ?[0-9]{1,3})|([+-] ?[0-9]{1,3}|0)": _cd,
    rf"(?:dann[oi] |damage )({_DICE}|[0-9]+)|({_DICE}|[0-9]+) (?:dann[oi]|damage)|({_DICE})": _damage,
    r"(?:almeno|at least|ne basta(?:no)?) ([0-9]{1,3}|uno|one)(?: (?:su|of) [0-9]+)?": _least,
    r"([0-9]{1,3}) (?:su|of) [0-9]+": _least,
    r"malus (?:di )?-?([0-9]{1,2})": lambda amount: {"cd": -int(amount)},
    r"bonus (?:di )?\+?([0-9]{1,2})": _cd,
    r"tutti|everyone": partial(dict, takers=Takers.EVERYONE),
    r"(?:il |la |the )?(?:migliore|best)": partial(dict, takers=Takers.BEST),
    r"segret[oa]|secret": partial(dict, secret=True),
}


def subjects(campaign: Campaign) -> dict[str, Subject]:
    """Return all that a Test can be rolled on, by folded name."""
    known: dict[str, Subject] = {**_IN_ENGLISH, **by_name(Characteristic, Task)}
    return known | {fold(each.name): each for each in campaign.by_name(Ability) if each.active}


def fields_of(subject: Subject, usual: Characteristic) -> Fields:
    """`usual` is for an ability that names no characteristic."""
    if isinstance(subject, Ability):
        characteristic, task = subject.usual_test(usual, None)
        return {"ability": subject.id, "characteristic": characteristic, "task": task}
    task = subject if isinstance(subject, Task) else None
    return {"ability": None, "characteristic": task.characteristic if task else subject, "task": task}


def _detail(text: str, known: dict[str, Subject]) -> Fields | None:
    text = fold(text).replace("–", "-")
    found = re.fullmatch(r"(?:test (?:di |of )?)?(.+?)(?: ?([+-][0-9]{1,3})| ([0-9]{1,2}))?", text)
    if found and found[1] in known:
        return {"subject": known[found[1]]} | ({"cd": int(cd)} if (cd := found[2] or found[3]) else {})
    readings = ((re.fullmatch(pattern, text), read) for pattern, read in _DETAILS.items())
    return next((read(*found.groups()) for found, read in readings if found), None)


def _details_last(text: str, known: dict[str, Subject]) -> str:
    """Reword `Forza -2 per uscire dal fango` and `Resistenza (-1)` in the usual order."""
    if (found := re.fullmatch(r"([^()]+) \(([^()]+)\)", text)) and all(
        _detail(each.strip(), known) for each in found[2].split(",")
    ):
        text = f"{found[1]}, {found[2]}"
    found = re.fullmatch(rf"(.+?,? {_A_CD}) (?:per|to) ([^,;]+)(.*)", text, re.IGNORECASE)
    if found and fold(re.split(",? (?=CD|[+–−-])", found[1], flags=re.IGNORECASE)[0]) in known:
        return f"{capital(found[2])}, {found[1]}{found[3]}"
    return text


def parse(campaign: Campaign, typed: str, blank: Prepared) -> Prepared:
    """Details are taken off the end, each once, and what is left is the name."""
    known = subjects(campaign)
    text = _details_last(clean_name(typed), known)
    starts = [each.start() for each in re.finditer(r"[^\s,;]+", text)]
    first_comma = next((each.start() for each in re.finditer(r"[,;]", text)), -1)
    fields: Fields = {}
    end = len(text)
    while True:
        tails = [each for each in starts if each < end and (each > first_comma or "subject" not in fields)]
        readings = (
            (start, _detail(text[start:end].strip(" ,;:"), known)) for start in tails[-_LONGEST_DETAIL:]
        )
        start, found = next(
            (each for each in readings if each[1] and not each[1].keys() & fields), (end, None)
        )
        if found is None:
            break
        fields |= found
        name_of_subject = text[start:end] if "subject" in found else ""
        # The subject is also the name in "Ascoltare -2", or part of it in "Provare a nuotare, -2".
        if name_of_subject and (not start or start < first_comma):
            end = start + len(re.sub(r"\s*[+−–-]?[0-9]*[\s,;:]*$", "", name_of_subject))
            break
        end = start
    name = re.sub(r" [-–—]$", "", text[:end].strip(" ,;:"))
    if re.search(_A_CD, name, re.IGNORECASE) and ("cd" not in fields or _detail(name, known)):
        raise Refusal(Cause.CD_UNCLEAR, text=name)
    words = re.findall(r"\w{4,}", fold(name))
    subject = fields.pop("subject", None) or next((known[each] for each in words if each in known), None)
    if subject is None:
        raise Refusal(Cause.NO_CHARACTERISTIC, text=name or text)
    return replace(blank, name=name, **fields, **fields_of(subject, Characteristic.INTUIZIONE))


def choices(campaign: Campaign) -> list[tuple[Subject, str]]:
    """Return all that a Test can be rolled on, each with its label for a list."""
    tasks = (each for each in Task if each is not Task.STAYING_UP)
    return [
        *((each, term(each)) for each in Characteristic),
        *((each, f"{term(each)} ({short(each.characteristic)})") for each in tasks),
        *((each, each.name) for each in campaign.by_name(Ability) if each.active),
    ]
