"""The Esito: its draft, what the players have not yet been told, and posting it."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from fato_desk.campaign.model import events as e
from fato_desk.campaign.model import mentions, requests
from fato_desk.campaign.model.draft import Draft, require_someone
from fato_desk.campaign.model.event_traits import Reach, traits_of
from fato_desk.campaign.model.events import What
from fato_desk.campaign.model.ownership import joined_id
from fato_desk.campaign.model.records import Giocata, PostDraft, Status
from fato_desk.campaign.model.state import Campaign
from fato_desk.campaign.model.story_records import Memo
from fato_desk.campaign.secrets import copy_numbers, knowledge, untold
from fato_desk.campaign.secrets.untold import Giveaway
from fato_desk.campaign.story import chat_posts
from fato_desk.campaign.story.addresses import EVERYONE, Address
from fato_desk.campaign.table import meetings
from fato_desk.rules.character import Character, Role
from fato_desk.rules.names import require_length
from fato_desk.rules.refusal import Cause, Refusal


def draft_id(campaign: Campaign, address: Address = EVERYONE) -> str:
    return joined_id(campaign.live_id, address.subject)


def _follows(campaign: Campaign, draft: PostDraft) -> bool:
    """Text written outside a giocata follows the Fato into one. One left as it closed enters no other."""
    home, live = campaign.find(Giocata, draft.giocata), campaign.live
    if home:
        return home.status is Status.CLOSED and not live
    is_orphan = draft.giocata is not None  # the start of its giocata was undone
    return is_orphan or not (live and live.id in draft.paused)


def draft_of(campaign: Campaign, id: str) -> PostDraft:
    """Return the draft with that id, or else one that has followed the Fato here."""
    if own := campaign.find(PostDraft, id):
        return own
    alike = (each for each in campaign.all(PostDraft) if each.subject == PostDraft(id).subject)
    at_hand = (each for each in alike if each.text and _follows(campaign, each))
    return min(at_hand, key=lambda each: each.id, default=PostDraft(id))


def stays_behind(campaign: Campaign) -> bool:
    """Say whether the Esito at hand was left as a giocata closed, and so will enter no new one."""
    draft = draft_of(campaign, draft_id(campaign))
    return bool(draft.text and not campaign.live and campaign.find(Giocata, draft.giocata))


def is_at_hand(campaign: Campaign, draft: PostDraft) -> bool:
    address = Address.of(draft.subject)
    are_here = set(address.people) <= set(campaign.at_table())
    return are_here and draft_of(campaign, draft_id(campaign, address)) == draft


def unsent_whispers(campaign: Campaign) -> list[PostDraft]:
    return [
        each for each in campaign.all(PostDraft) if each.subject and each.text and is_at_hand(campaign, each)
    ]


def _edit(draft: Draft, id: str, **fields: object) -> None:
    old = draft_of(draft, id)
    draft.discard(PostDraft, old.id)
    new = replace(old, id=id, **fields)
    if new.text != old.text:
        new = replace(new, written=draft.now, paused=tuple(each.id for each in draft.giocate(Status.PAUSED)))
    if new.text or new.flipped or new.moved:
        draft.put(new)


def write(draft: Draft, id: str, text: str) -> None:
    require_length(len(text))
    _edit(draft, id, text=text)


def append(draft: Draft, id: str, text: str, line: str | None = None) -> None:
    """Add text to the end of a draft. `line` is the key of the line that the text stands for."""
    old = draft_of(draft, id)
    space = "" if not old.text or old.text[-1].isspace() else " "
    write(draft, id, old.text + space + text)
    _edit(draft, id, moved=(*old.moved, line) if line else old.moved)


def flip(draft: Draft, id: str, line: str) -> None:
    _edit(draft, id, flipped=tuple(sorted(set(draft_of(draft, id).flipped) ^ {line})))


def flip_entry(draft: Draft, entry: e.Entry) -> None:
    """Tick or untick the entry's line. Unlike other ticks it is a step: it changes what the players know."""
    untold.withhold(draft, entry, withheld := not untold.is_withheld(draft, entry))
    draft.report(What.LINE_UNTICKED if withheld else What.LINE_TICKED)
    draft.field = f"tick of {entry.id}"


def discard_lines(draft: Draft) -> None:
    draft.report(What.LINES_DISCARDED)


def _named(draft: Draft, text: str) -> tuple[e.Who, ...]:
    """Return those at the table whom the text mentions by a name that the players know."""
    seen = [who for who in map(draft.who, draft.at_table()) if not who.hidden]
    found = {each.id for each in mentions.find(text, ((who.id, who.cover or who.name) for who in seen))}
    copy_numbers.announce(draft, found)
    return tuple(who for who in seen if who.id in found)


def readdress(draft: Draft, old: Address, new: Address) -> None:
    """Move the text to another address, after whatever was begun for that one."""
    if text := draft_of(draft, draft_id(draft, old)).text:
        write(draft, draft_id(draft, old), "")
        append(draft, draft_id(draft, new), text)


def post(
    draft: Draft, text: str, story: str, address: Address = EVERYONE, giveaways: Iterable[Giveaway] = ()
) -> None:
    """Record that the Esito, the whisper or the PNG's line has been copied, whole, for the chat."""
    if not text:
        raise Refusal(Cause.NOTHING_TO_POST)
    if any(draft.get(Character, each).role is not Role.PG for each in address.to):
        raise Refusal(Cause.GONE)
    if (voice := draft.opponent(address.voice)) and voice.hidden:
        raise Refusal(Cause.HIDDEN, name=voice.name)
    if address == EVERYONE:
        untold.forget_refilled(draft)
        chat_posts.answer_everyone(draft)
    if not address.to:
        meetings.note(draft)
    chat_posts.answer_whispers(draft, address.to)
    _edit(draft, draft_id(draft, address), text="", flipped=(), moved=())
    named = _named(draft, text)
    for to in map(draft.who, address.to) if address.to else [None]:
        draft.tell(e.Posted(text, to, named, story, voice=voice))
    untold.give_away(draft, giveaways)


def whisper_fact(draft: Draft, id: str, pgs: Sequence[str], text: str) -> None:
    """They learn it, and its text goes into a whisper for them, which is still to be sent."""
    knowledge.learn(draft, id, require_someone(pgs))
    append(draft, draft_id(draft, Address(tuple(pgs))), text)
    draft.report(What.MADE_KNOWN, pgs, text)


def post_line(
    draft: Draft, text: str, tells: Sequence[e.Entry] = (), giveaways: Iterable[Giveaway] = ()
) -> None:
    for entry in tells:
        untold.withhold(draft, entry, False)
    draft.tell(e.LineCopied(text, _named(draft, text), tuple(each.id for each in tells)))
    untold.give_away(draft, giveaways)


def _gain_or_loss(event: e.Event) -> tuple[object, int] | None:
    match event:
        case e.EffectGiven([who], effect):
            return (who.id, effect.name), 1
        case e.Happened(What.EFFECT_REMOVED, [who], name):
            return (who.id, name), -1
        case e.ItemMoved(giver=None):
            return (event.who.id, event.name, event.quantity), 1 if event.handling is e.Handling.GOT else -1
    return None


def without_taken_back(entries: Sequence[e.Entry]) -> list[e.Entry]:
    """Leave out each effect or item that a correction among them took back, and the taking back too."""
    corrections = {each.time for each in entries if e.replaced_by(each.event)}
    standing, cancelled = dict[object, e.Entry](), set[int]()
    for entry in entries if corrections else ():
        if change := _gain_or_loss(entry.event):
            if entry.time in corrections and (opposite := standing.pop((change[0], -change[1]), None)):
                cancelled |= {entry.id, opposite.id}
            else:
                standing[change] = entry
    return [each for each in entries if each.id not in cancelled]


def _as_corrected(entry: e.Entry, fix: e.Corrected) -> e.Entry | None:
    shift = next((each for each in fix.shifts if fix.now_on and each.who.id == fix.now_on.id), None)
    if not shift:
        return None
    return replace(entry, event=e.GaugeMoved(shift, fix.now, fix.gain, secret=entry.event.secret))


def _still_asked(campaign: Campaign, entry: e.Entry, request: e.Requested) -> e.Entry | None:
    waiting = tuple(who for who in request.people if requests.awaited(campaign, who.id, request.setup))
    return replace(entry, event=replace(request, people=waiting)) if waiting and request.for_esito else None


def _still_known(campaign: Campaign, entry: e.Entry, learnt: e.Learnt) -> e.Entry | None:
    """Tell the clue as it now reads, and only of those who were not found to have failed after all."""
    memo = campaign.find(Memo, learnt.memo)
    people = tuple(who for who in learnt.people if memo and knowledge.knows(memo, who.id))
    return replace(entry, event=replace(learnt, people=people, text=memo.text)) if memo and people else None


def still_to_tell(campaign: Campaign, since_last_post: Sequence[e.Entry]) -> list[e.Entry]:
    """A correction takes the place of an entry that was not told, and follows one that was."""
    told = {id for each in since_last_post if isinstance(each.event, e.LineCopied) for id in each.event.tells}
    waiting = {
        each.id: each
        for each in without_taken_back([each for each in since_last_post if each.id not in told])
    }
    found: dict[int, e.Entry | None] = {}
    for id, entry in waiting.items():
        event = entry.event
        if traits_of(event).reach is not Reach.ESITO or entry.corrected:
            found[id] = None
        elif isinstance(event, e.Corrected) and event.entry in waiting:
            found[event.entry] = _as_corrected(waiting[event.entry], event)
        elif isinstance(event, e.Roll) and event.replaces in waiting and event.origin in waiting:
            found[id] = replace(entry, event=replace(event, replaces=None, taken_back=()))
        elif isinstance(event, e.GroupTallied) and event.replaces in waiting:
            found[id] = replace(entry, event=replace(event, replaces=None))
        elif isinstance(event, e.Learnt) and not untold.is_withheld(campaign, entry):
            found[id] = _still_known(campaign, entry, event)
        elif isinstance(event, e.Requested):
            found[id] = _still_asked(campaign, entry, event)
        else:
            found[id] = entry
    return list(filter(None, found.values()))


def quotes_what_was_withdrawn(campaign: Campaign, since_last_post: Sequence[e.Entry]) -> bool:
    """Say whether a line was moved into the text, and its entry then undone or corrected."""
    draft = draft_of(campaign, draft_id(campaign))
    moved = {int(number) for key in draft.moved if (number := key.split()[-1]).isdigit()}
    return bool(draft.text and moved - {each.id for each in since_last_post if not each.corrected})


def turno_to_sum_up(campaign: Campaign, told: Iterable[e.Entry]) -> tuple[int, bool]:
    """Return the turno and whether it is over. `told` are its latest entries that the players know of."""
    giocata = campaign.require_live()

    def any_able(people: Iterable[str]) -> bool:
        return any(campaign.can_play(each) and not campaign.disguise(each).hidden for each in people)

    someone_acted = any_able(each for each in giocata.acted if each in giocata.seats)
    stirring = e.Roll | e.GaugeMoved | e.Corrected | e.EffectGiven
    stirred = any(
        isinstance(each.event, stirring) for each in told if each.turno == giocata.turno and not each.undone
    )
    if giocata.turno > 1 and not someone_acted and not stirred:
        return giocata.turno - 1, True
    return giocata.turno, someone_acted and not any_able(
        each for each in giocata.seats if each not in giocata.acted
    )


def next_to_act(campaign: Campaign) -> str | None:
    """Return who acts next among those whom the players see, which may be in the next turno."""
    giocata = campaign.require_live()
    waiting = sorted(giocata.still_to_act, key=lambda each: each != giocata.current)
    seen = (each for each in (*waiting, *giocata.seats) if not campaign.disguise(each).hidden)
    return next(filter(campaign.can_play, seen), None)
