"""Who knows what. What can be known is a note, or the truth behind a cover name."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from fato_desk.campaign.model.draft import Draft, require_someone, without
from fato_desk.campaign.model.events import Learnt, What
from fato_desk.campaign.model.state import Campaign
from fato_desk.campaign.model.story_records import Cover, Learning, Memo
from fato_desk.rules.character import Character, Role

Knowable = Memo | Cover


def get(campaign: Campaign, id: str) -> Knowable:
    return campaign.find(Memo, id) or campaign.get(Cover, id)


def knows(fact: Knowable, pg: str) -> bool:
    return pg in fact.known_to or (isinstance(fact, Memo) and fact.public)


def when_learnt(fact: Knowable, pg: str) -> Learning | None:
    from_the_start = Learning(fact.written.date(), fact.giocata) if isinstance(fact, Memo) else None
    return fact.learnt.get(pg, from_the_start) if knows(fact, pg) else None


def pgs_present(campaign: Campaign) -> list[str]:
    people = campaign.existing(Character, campaign.at_table())
    return [each.id for each in people if each.role is Role.PG and not campaign.absence(each.id)]


def is_known_here(campaign: Campaign, clue: str | None) -> bool:
    """Say whether one of those present knows it. A clue that is gone bars nothing."""
    memo = campaign.find(Memo, clue)
    return memo is None or any(knows(memo, each) for each in pgs_present(campaign))


def set_knowers(draft: Draft, fact: Knowable, pgs: Iterable[str]) -> None:
    known_to, now = tuple(dict.fromkeys(pgs)), Learning(draft.now.date(), draft.live_id)
    learnt = {each: when for each, when in fact.learnt.items() if each in known_to}
    learnt |= dict.fromkeys(without(known_to, *fact.known_to), now)
    draft.put(replace(fact, known_to=known_to, learnt=learnt))


def learn(draft: Draft, id: str, pgs: Iterable[str]) -> list[str]:
    """Return those to whom it is new."""
    fact = get(draft, id)
    new = [each for each in pgs if not knows(fact, each)]
    set_knowers(draft, fact, (*fact.known_to, *new))
    return new


def forget(draft: Draft, id: str, pgs: Sequence[str]) -> None:
    fact = get(draft, id)
    if isinstance(fact, Memo) and fact.public:  # everyone else goes on knowing it
        fact = replace(fact, public=False, known_to=tuple(draft.active_pgs()))
    set_knowers(draft, fact, without(fact.known_to, *pgs))


def flip(draft: Draft, id: str, pg: str, text: str) -> None:
    """Say that the PG knows it, or that it does not after all. Nothing is told to the players."""
    if knows(get(draft, id), pg):
        forget(draft, id, [pg])
        draft.report(What.MADE_UNKNOWN, [pg], text)
    else:
        learn(draft, id, [pg])
        draft.report(What.MADE_KNOWN, [pg], text)


def give_in_esito(draft: Draft, id: str, pgs: Iterable[str]) -> None:
    """They learn the note, and a line under the Esito says so."""
    memo = draft.get(Memo, id)
    new = require_someone(learn(draft, id, pgs))
    draft.tell(Learnt(tuple(map(draft.who, new)), memo.id, memo.text))
