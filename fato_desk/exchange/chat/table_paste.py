"""Takes a stretch of the chat, or a log, to the table. Only what is new is kept."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from datetime import datetime, timedelta
from itertools import pairwise
from typing import NamedTuple

from msgspec.structs import replace

from fato_desk.campaign.model import events as e
from fato_desk.campaign.model.draft import Draft
from fato_desk.campaign.model.events import Said, Saying, What
from fato_desk.campaign.model.records import ChatPost, DiceFate, new_id
from fato_desk.campaign.story import chat_posts, chat_rolls
from fato_desk.campaign.table import turns
from fato_desk.exchange.chat.chat_lines import DAY, Aside, AsideKind, ChatLine, Message, minute_of
from fato_desk.exchange.chat.chat_log import Log, as_said
from fato_desk.rules.names import fold, require_length
from fato_desk.rules.refusal import Cause, Refusal
from fato_desk.wording.pasting import bare_letters

MOST_LINES = 3000
_SKEW = 3  # minutes by which the chat's clock may differ from ours
_TYPED_WITHIN = 90  # minutes
_TELLING = 40  # letters, past which two lines of one minute are not the same by chance
_ONE_EVENING = timedelta(hours=12)
_Sent = list[tuple[str, e.Event]]  # the Fato's posts, each with its bare letters


class PasteResult(NamedTuple):
    new: list[ChatPost]
    known: int  # lines that had been kept before
    own: int  # of the Fato's posts
    answered: int = 0  # new lines from before an Esito, which are taken as answered by it
    turno: int = 0  # the one that the paste began, if any
    bare: int = 0  # lines taken for the master's though no post of ours has them


def _minutes_after(moment: datetime, clock: str) -> int:
    """Return how long after that time of day the moment is, allowing for the clocks' difference."""
    local = moment.astimezone()
    return (local.hour * 60 + local.minute - minute_of(clock) + _SKEW) % DAY - _SKEW


def _content(said: Said) -> str:
    """It is the same wherever the name was taken to end, and in HTML as in plain text."""
    return bare_letters(said.speaker) + (str(said.faces) if said.faces else bare_letters(said.text[:300]))


def _is_the_same(one: Said, other: Said) -> bool:
    """A line that a selection cut short is the same as the whole one."""
    shorter, longer = sorted(map(_content, (one, other)), key=len)
    return bool(one.faces) == bool(other.faces) and longer.startswith(shorter)


def _completes(whole: Said, cut_short: Said) -> bool:
    return whole.speaker == cut_short.speaker and len(whole.text) > len(cut_short.text)


class _Known:
    """Each line that was kept stands for one pasted line, so two equal throws in a minute stay two."""

    def __init__(self, lines: Sequence[Said]) -> None:
        self._lines, self._by_clock = lines, defaultdict[str, list[int]](list)
        for place, said in enumerate(lines):
            self._by_clock[said.clock].append(place)

    def take(self, said: Said) -> int | None:
        """Return the place of the same line, if there is one left."""
        left = self._by_clock[said.clock]
        if (
            place := next((each for each in left if _is_the_same(self._lines[each], said)), None)
        ) is not None:
            left.remove(place)
        return place


def _said_again(lines: Mapping[int, Said], kept_at: Mapping[int, int], here: Sequence[ChatPost]) -> set[int]:
    """Return the places of answered whispers that are said again: they have no time, but follow new lines."""
    timed = [place for place, said in lines.items() if said.clock]
    last_known = max((each for each in timed if each in kept_at), default=-1)
    first_new = min((each for each in timed if each > last_known), default=MOST_LINES)
    whispers = (place for place in kept_at if lines[place].kind is Saying.WHISPER and place > first_new)
    return {place for place in whispers if here[kept_at[place]].is_settled}


def _in_the_journal(said: Sequence[Said], earlier: Sequence[e.Entry]) -> list[Said]:
    """Return the lines of the evenings that this stretch overlaps. A short line alone does not show that."""
    telling = {(each.clock, _content(each)[:_TELLING]) for each in said if len(each.text) > 2 * _TELLING}
    heard = [(each.time, each.event) for each in earlier if isinstance(each.event, Said)]
    times = {time for time, each in heard if (each.clock, _content(each)[:_TELLING]) in telling}
    return [each for time, each in heard if any(abs(time - other) < _ONE_EVENING for other in times)]


def _letters_sent(post: e.Posted | e.LineCopied) -> str:
    voice = post.voice if isinstance(post, e.Posted) else None
    return bare_letters(f"{voice.cover or voice.name} {post.text}" if voice else post.text)


def _letters_heard(line: Aside | Message) -> str:
    return bare_letters(line.text[:400]).removeprefix("fato")


def _sent_posts(latest: Sequence[e.Entry]) -> _Sent:
    events = (each.event for each in latest if not each.undone)
    return [(_letters_sent(each), each) for each in events if isinstance(each, e.Posted | e.LineCopied)]


def _own_posts(lines: Sequence[ChatLine], sent: _Sent) -> dict[int, e.Event]:
    """Return the Fato's own posts by their place. One may have come back in parts, or as a PNG's line."""
    found: dict[int, e.Event] = {}
    for place, line in enumerate(lines):
        if isinstance(line, Aside | Message) and sent:
            letters = _letters_heard(line)
            whole = bare_letters(line.speaker) + letters if isinstance(line, Message) else letters
            is_a_players = isinstance(line, Message) and bool(line.place) and not line.by_png
            for text, event in () if is_a_players else sent:
                if text.endswith(whole) if len(letters) < _TELLING else letters in text:
                    found[place] = event
    return found


def _typed_by_hand(said: Said, character: str | None, typed: list[e.Entry]) -> bool:
    for entry in typed if said.faces and said.clock else ():
        roll = entry.event
        assert isinstance(roll, e.Roll)
        is_alike = roll.who and (roll.who.id, roll.faces) == (character, said.faces)
        if is_alike and _minutes_after(entry.time, said.clock) < _TYPED_WITHIN:
            typed.remove(entry)
            return True
    return False


def _begins_a_turno(draft: Draft, fresh: Iterable[Said]) -> bool:
    """In talk the PNGs act in the Esito, so a turno ends when the PGs have been answered and post again."""
    if (giocata := draft.live) is None or giocata.scontro:
        return False
    posters = {each.who.id for each in fresh if each.is_action and each.who}
    still_open = chat_posts.still_open(draft)
    is_answered = not any(each.said.is_action for each in still_open)
    # One whose dice were never used was not marked as having acted, though the Esito has answered it.
    played = {
        *giocata.acted,
        *(
            each.character
            for each in still_open
            if each.has_unused_dice and chat_posts.is_answered(draft, each)
        ),
    }
    only_pngs_are_left = all(each in played or draft.sheet(each).is_png for each in turns.yet_to_act(draft))
    return is_answered and only_pngs_are_left and not posters.isdisjoint(played)


def _answered_up_to(own: Mapping[int, e.Event], pasted_before: Iterable[int]) -> int:
    """Return the last place in the log that an Esito has answered.

    A Fato who pasted before writing the last Esito has not seen what came between that paste and the Esito.
    """
    esiti = (
        place for place, each in own.items() if isinstance(each, e.Posted) and not (each.to or each.voice)
    )
    *_earlier, previous, last = -1, -1, *sorted(esiti)
    return max((place for place in pasted_before if previous < place < last), default=last)


def _as_a_post(draft: Draft, said: Said, number: int, typed: list[e.Entry], *, is_answered: bool) -> ChatPost:
    character = said.who.id if said.who else None
    ago = timedelta(minutes=max(0, _minutes_after(draft.now, said.clock)) if said.clock else 0)
    is_passed_over = draft.live is not None and fold(said.speaker) in draft.live.passed_over
    is_settled = is_passed_over or (is_answered and said.kind is not Saying.WHISPER)
    fate = DiceFate.ENTERED if _typed_by_hand(said, character, typed) else None
    return ChatPost(new_id(), number, said, draft.now - ago, draft.live_id, character, is_settled, fate)


def _rolls_typed(draft: Draft, latest: Sequence[e.Entry]) -> list[e.Entry]:
    recent = (
        each for each in latest if each.giocata == draft.live_id and draft.now - each.time < _ONE_EVENING
    )
    return [
        each
        for each in recent
        if isinstance(roll := each.event, e.Roll) and roll.typed and not roll.chat_lines
    ]


def _players_lines(draft: Draft, log: Log, own: Collection[int]) -> dict[int, Said]:
    """Return them by their place in the log, each with the character whose it is."""
    lines = {
        place: said for place, line in enumerate(log.lines) if place not in own and (said := as_said(line))
    }
    speakers = {said.speaker for said in lines.values() if said.speaker}
    people = {name: draft.opponent(chat_posts.character_called(draft, name)) for name in speakers}
    return {place: replace(said, who=people.get(said.speaker)) for place, said in lines.items()}


def _bare_lines(lines: Sequence[ChatLine], sent: _Sent) -> int:
    """Count the lines with no time or name that may be the rest of a player's post."""
    return sum(
        not any(_letters_heard(line) in text for text, _event in sent)
        for above, line in pairwise(lines)
        if isinstance(above, Message) and isinstance(line, Aside)
        if line.kind is AsideKind.MASTER and not line.time
    )


def take(draft: Draft, log: Log, latest: Sequence[e.Entry], *, starts_afresh: bool = False) -> PasteResult:
    """`latest` are the journal's standing entries that may be in the log: lines, posts and rolls.

    With `starts_afresh`, lines that were read earlier outside any giocata make way for these.
    """
    if len(log.lines) > MOST_LINES:
        raise Refusal(Cause.TOO_MANY_LINES, count=len(log.lines), limit=MOST_LINES)
    for outdated in chat_posts.at_table(draft) if starts_afresh and not draft.live else ():
        draft.remove(outdated)
    sent = _sent_posts(latest)
    own, here = _own_posts(log.lines, sent), chat_posts.at_table(draft)
    lines, typed = _players_lines(draft, log, own), _rolls_typed(draft, latest)
    last_number = max([draft.live.answered if draft.live else 0, *(each.number for each in here[-1:])])
    here = [
        each for each in here if each.said.clock or not each.fate
    ]  # with no time, the same face is a new die
    at_table, in_journal = (
        _Known([each.said for each in here]),
        _Known(_in_the_journal(list(lines.values()), latest)),
    )
    kept_at = {place: kept for place, said in lines.items() if (kept := at_table.take(said)) is not None}
    said_again = _said_again(lines, kept_at, here)
    kept_at = {place: kept for place, kept in kept_at.items() if place not in said_again}
    answered = _answered_up_to(own, kept_at) if draft.live else -1
    newest = (said for place, said in lines.items() if place > max([answered, *own]) and place not in kept_at)
    if begins_a_turno := _begins_a_turno(draft, newest):
        turns.end_turno(draft)
    new: list[ChatPost] = []
    passed_by = 0
    for place, said in lines.items():
        require_length(len(said.text))
        kept, is_in_the_journal = (
            kept_at.get(place),
            in_journal.take(said) is not None and place not in said_again,
        )
        if kept is None and not (is_in_the_journal and draft.live):
            post = _as_a_post(draft, said, last_number + len(new) + 1, typed, is_answered=place < answered)
            passed_by += place < answered and post.is_settled
        elif kept is not None and _completes(said, here[kept].said):
            post, is_in_the_journal = replace(here[kept], said=said), False
        else:
            continue
        new.append(draft.put(post))
        if not is_in_the_journal:
            draft.tell(said)
    if new:
        draft.report(What.CHAT_PASTED, name=str(len(new)), headline=True)
        chat_rolls.mark_as_acted(draft, new)
    turno, bare = (draft.moment[1] or 0) * begins_a_turno, _bare_lines(log.lines, sent)
    return PasteResult(new, len(lines) - len(new), len(own), passed_by, turno, bare)
