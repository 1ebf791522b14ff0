"""The Tests and the groups of foes that ordinary prose mentions. They are offered, and never assumed."""

import re
from collections.abc import Iterator

from fato_desk.campaign.model import plurals
from fato_desk.campaign.model.state import Campaign
from fato_desk.exchange.quest_text.labels import Label
from fato_desk.rules.character import Character, Role
from fato_desk.rules.names import fold
from fato_desk.wording import check_lines

NUMBER_WORDS = {
    word: number
    for words in (
        "due tre quattro cinque sei sette otto nove dieci",
        "two three four five six seven eight nine ten",
    )
    for number, word in enumerate(words.split(), 2)
}
_USUAL_FOES = frozenset(
    "lupi briganti banditi guardie soldati sgherri mercenari predoni pirati cultisti ladri sicari assassini "  # noqa: SIM905
    "arcieri orchi goblin troll scheletri zombi ragni ratti cani orsi cinghiali serpenti contrabbandieri "
    "wolves bandits brigands guards soldiers thugs mercenaries raiders pirates cultists thieves assassins "
    "archers orcs goblins trolls skeletons zombies spiders rats dogs bears boars snakes smugglers".split()
)
_GROUP = re.compile(
    rf"(?<![\w+-])([2-9]|1[0-9]|{'|'.join(NUMBER_WORDS)})\s([^\W\d_]{{3,40}})\b", re.IGNORECASE
)
_TEST = re.compile(
    r"\b(?:(?:test|tiro|prova|check|roll)\s(?:di|su|of|on|per)\s|(?:test|tiro|prova|tira|tirano|tirare|rolls?)\s(?:d['’])?)(?P<after>[^\W\d_]{3,20})"
    r"|\b(?P<before>[^\W\d_]{3,20})\s(?=(?:test|check|roll)\b)",
    re.IGNORECASE,
)
_CD = re.compile(
    r"(?:\bCD\s?(?:di\s|of\s)?[:=]?\s?([-+–−]?\s?[0-9]{1,2})|([-+–−][0-9]{1,2}))\b", re.IGNORECASE
)
_NEAR = 40  # characters


class Offers:
    def __init__(self, campaign: Campaign) -> None:
        self._subjects = {name for name in check_lines.subjects(campaign) if len(name) > 3}
        pngs = (each for each in campaign.all(Character) if each.role is Role.PNG and not each.copy_in)
        self._pngs = {tuple(plurals.stems(each.name)) for each in pngs}

    def in_prose(self, text: str) -> Iterator[tuple[Label, str]]:
        """Yield each as the line that would have said it."""
        for found in _TEST.finditer(text):
            if fold(subject := found["after"] or found["before"]) in self._subjects:
                cd = _CD.search(re.split(r"[.;!?]", text[found.end() : found.end() + _NEAR])[0])
                figure = re.sub(r"\s", "", cd[1] or cd[2]) if cd else ""
                yield Label.TEST, f"{subject.capitalize()}, CD {figure or 0}"
        for count, noun in _GROUP.findall(text):
            if fold(noun) in _USUAL_FOES or tuple(plurals.stems(noun)) in self._pngs:
                yield Label.PNG, f"{NUMBER_WORDS.get(count.lower(), count)} {noun.capitalize()}"
