"""What the dice in the chat may be for. Nothing is entered until the Fato chooses a use."""

from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from msgspec.structs import replace

from fato_desk.campaign.model import events as e
from fato_desk.campaign.model.draft import Draft
from fato_desk.campaign.model.records import ChatPost, DiceFate
from fato_desk.campaign.model.setups import CheckSetup, MeleeSetup, Setup
from fato_desk.campaign.model.state import Campaign
from fato_desk.campaign.rolls import last_moves, rolling, suggestions
from fato_desk.campaign.story import chat_posts, intents
from fato_desk.campaign.story.intents import Intent
from fato_desk.campaign.table import turns
from fato_desk.rules.melee import Move
from fato_desk.rules.refusal import Cause, Refusal


class DiceUse(NamedTuple):
    roller: str  # in an opposed roll, also for the opponent's dice
    setup: Setup
    needed: int
    is_opponents: bool = False
    lacks_cd: bool = False  # nobody asked for this Test, so the Fato is still to set it


class PastedDice(NamedTuple):
    posts: tuple[ChatPost, ...]  # several, where a pool was thrown one die at a time
    use: DiceUse | None = None

    @property
    def faces(self) -> tuple[int, ...]:
        return tuple(face for each in self.posts for face in each.said.faces)

    @property
    def fits(self) -> bool:
        return self.use is not None and self.use.needed == len(self.faces) and not self.use.lacks_cd

    @property
    def is_sure(self) -> bool:
        return self.fits and not any(each.said.is_doubtful for each in self.posts)


Ways = list[DiceUse]  # of making one roll, the likeliest first


def _use(campaign: Campaign, roller: str, setup: Setup) -> DiceUse:
    return DiceUse(roller, setup, rolling.dice_needed(campaign, roller, setup)[0])


def _with_and_without_actions(campaign: Campaign, roller: str, setup: Setup, intent: Intent) -> Ways:
    """Those that the post names come first, then those of the last time, then none."""
    if not isinstance(setup, MeleeSetup):
        return [_use(campaign, roller, setup)]
    choices = dict.fromkeys((intent.actions_for(setup.move) or setup.actions, setup.actions, ()))
    return [_use(campaign, roller, replace(setup, actions=each)) for each in choices]


def _defences(campaign: Campaign, character: str, blow: Setup, intent: Intent) -> Ways:
    """Return the parry and the dodge against that blow. The dodge has no CD from an earlier one."""
    parry, dodge = (
        replace(
            suggestions.as_last_made(campaign, character, move, blow.opponent),
            weapon=blow.weapon,
            location=blow.location,
            secret=blow.secret,
        )
        for move in (Move.PARRY, Move.DODGE)
    )
    fresh_dodge = _use(campaign, character, replace(dodge, cd=0, actions=()))
    return [*_with_and_without_actions(campaign, character, parry, intent), fresh_dodge]


def _asked(campaign: Campaign, character: str, intent: Intent) -> Iterator[Ways]:
    for request in campaign.requests_here():
        for roller in (each for each in request.waiting if each in campaign.at_table()):
            setup = request.setup
            own, opposing = rolling.dice_needed(campaign, roller, setup)
            if roller == character and own:
                is_defence = setup.move in (Move.PARRY, Move.DODGE) and setup.opponent
                others = _defences(campaign, character, setup, intent) if is_defence else []
                named = intent.actions_for(Move.PARRY) if setup.move is Move.PARRY and is_defence else ()
                yield [
                    *([_use(campaign, roller, replace(setup, actions=named))] if named else []),
                    DiceUse(roller, setup, own),
                    *(each for each in others if each.setup.move is not setup.move),
                ]
            elif setup.opponent == character and opposing:
                yield [DiceUse(roller, setup, opposing, is_opponents=True)]


def _attack(campaign: Campaign, character: str, target: str | None, intent: Intent) -> Ways:
    setup = suggestions.own_attack(campaign, character, target)
    return _with_and_without_actions(campaign, character, setup, intent) if setup.opponent else []


def _named_test(character: str, intent: Intent) -> Ways:
    named = intent.characteristic
    return [DiceUse(character, CheckSetup(named), 1, lacks_cd=True)] if named else []


def _unasked_defence(campaign: Campaign, character: str, intent: Intent) -> Ways:
    """The attacker is the PNG that has the turn and is after this character, or else its own opponent."""
    current = campaign.require_live().current
    is_after_it = current and last_moves.opponent_of(campaign, current) in (None, character)
    is_png = current and campaign.sheet(current).is_png
    attacker = current if is_png and is_after_it else last_moves.opponent_of(campaign, character)
    if attacker is None or not campaign.sheet(attacker).is_png or last_moves.is_shooting(campaign, attacker):
        return []
    return _defences(campaign, character, suggestions.attack_of(campaign, attacker, character).setup, intent)


def _is_fighting(campaign: Campaign, asked: Sequence[Ways]) -> bool:
    giocata = campaign.live
    return giocata is not None and (giocata.scontro or any(each[0].setup.move for each in asked))


def options(campaign: Campaign, character: str) -> list[DiceUse]:
    """Return every roll that this character's dice could be for."""
    intent = intents.of(campaign, character, chat_posts.still_open(campaign))
    rolls = list(_asked(campaign, character, intent))
    if _is_fighting(campaign, rolls):
        rolls.append(_unasked_defence(campaign, character, intent))
        foes = suggestions.foes_in_sight(campaign, character)
        rolls += [_attack(campaign, character, each, intent) for each in foes]
    return list(dict.fromkeys(use for ways in (*rolls, _named_test(character, intent)) for use in ways))


def _expected(campaign: Campaign, character: str, throws: Sequence[ChatPost], intent: Intent) -> list[Ways]:
    """In a fight a post usually holds a defence and then an attack."""
    rolls = list(_asked(campaign, character, intent))
    is_one_die_more = len(throws) == len(rolls) + 1 and len(throws[-1].said.faces) == 1
    if is_one_die_more and (test := _named_test(character, intent)):
        return [*rolls, test]
    if not _is_fighting(campaign, rolls) or campaign.sheet(character).is_png:
        return rolls
    moves = {each[0].setup.move for each in rolls}
    if not rolls and (defence := _unasked_defence(campaign, character, intent)):
        attacker = defence[0].setup.opponent or ""
        is_likely = len(throws) > 1 or attacker == campaign.require_live().current
        if is_likely and not turns.has_attacked(campaign, attacker):
            rolls.append(defence)
    if Move.ATTACK not in moves and not turns.has_attacked(campaign, character):
        target = intent.target([each[0].setup.opponent for each in rolls])
        rolls.append(_attack(campaign, character, target, intent))
    return list(filter(None, rolls))


def _first_throw(posts: Sequence[ChatPost], ways: Ways) -> PastedDice:
    singles = tuple(takewhile(lambda each: len(each.said.faces) == 1, posts))
    for use in ways:
        if len(posts[0].said.faces) == use.needed:
            return PastedDice((posts[0],), use)
        if 1 < use.needed <= len(singles):
            return PastedDice(singles[: use.needed], use)
    return PastedDice((posts[0],), ways[0])


def proposals(campaign: Campaign, character: str, open_posts: Sequence[ChatPost]) -> list[PastedDice]:
    """Return the character's unused d10s in the order thrown, each with the use that seems meant.

    Dice from before the last Esito count only for a roll that is still awaited, and while there are no newer.
    """
    unused = [each for each in open_posts if each.character == character and each.has_unused_dice]
    fresh = [each for each in unused if not chat_posts.is_answered(campaign, each)]
    if not unused or character not in campaign.at_table():
        return [PastedDice((each,)) for each in fresh]
    intent = intents.of(campaign, character, open_posts)
    rolls = (
        _expected(campaign, character, fresh, intent) if fresh else list(_asked(campaign, character, intent))
    )
    posts = fresh or (unused[-len(rolls) :] if rolls else [])
    # Of several dice for one Test, the latest is the answer.
    spare = 0 if any(each[0].setup.move for each in rolls) else max(0, len(posts) - len(rolls))
    found, posts = [PastedDice((each,)) for each in posts[:spare]], posts[spare:]
    while posts:
        tries = [_first_throw(posts, ways) for ways in rolls]
        if len(posts) > len(rolls) > 0 and not tries[0].fits and _first_throw(posts[1:], rolls[0]).fits:
            found.append(PastedDice((posts.pop(0),)))  # it was thrown again, with the right number of dice
            continue
        place = next((place for place, each in enumerate(tries) if each.fits), 0)
        if place and rolls[0][0].setup.move and len(posts) >= len(rolls):
            place = 0  # a defence with a die too many is not the attack that follows it
        found.append(tries[place] if tries else PastedDice((posts[0],)))
        rolls, posts = rolls[:place] + rolls[place + 1 :], posts[len(found[-1].posts) :]
    return found


def left_behind_by_an_esito(campaign: Campaign) -> list[str]:
    """Return those whose unused dice would no longer be proposed, since no request waits for them."""
    rollers = dict.fromkeys(
        each.character
        for each in chat_posts.still_open(campaign)
        if each.has_unused_dice and not chat_posts.is_answered(campaign, each)
    )
    return [each for each in campaign.at_table() if each in rollers and not campaign.requests(each)]


def _mark_entered(draft: Draft, posts: Sequence[ChatPost]) -> None:
    for post in posts:
        draft.edit(ChatPost, post.id, fate=DiceFate.ENTERED)


def enter(draft: Draft, dice: PastedDice) -> None:
    """Make the roll. Whoever has posted, and has now had the attack or the last of its dice, has acted."""
    assert dice.use
    roller, setup, _needed, is_opponents, _lacks_cd = dice.use
    speaker = dice.posts[0].character or roller
    if is_opponents:
        if (half := suggestions.half_rolled_against(draft, speaker)) is None:
            raise Refusal(Cause.ROLLER_FIRST, name=draft.who(roller).name)
        setup = half.setup
    rolling.roll(draft, [roller], setup, dice.faces, tuple(each.id for each in dice.posts))
    _mark_entered(draft, dice.posts)
    turns.follow_attacks(draft)
    if (giocata := draft.live) is None or speaker in giocata.acted:
        return
    own = [each for each in chat_posts.still_open(draft) if each.character == speaker]
    is_done = (
        turns.has_attacked(draft, speaker) if giocata.scontro else any(each.said.is_action for each in own)
    )
    is_owing = draft.requests(speaker) or any(each.attacker == speaker for each in draft.owed_blows())
    if is_done and not is_owing and not proposals(draft, speaker, own):
        turns.toggle_acted(draft, [speaker])


def _still_stands(campaign: Campaign, use: DiceUse) -> bool:
    has_its_opponent = not (use.setup.move and use.setup.opponent) or last_moves.stands(
        campaign, use.setup.opponent
    )
    return has_its_opponent and not rolling.objections(campaign, [use.roller], use.setup)


def enter_all(draft: Draft, proposed: Sequence[PastedDice]) -> None:
    """Enter them in the order thrown. One that an earlier roll has overtaken is left for the Fato."""
    in_order = sorted(
        proposed, key=lambda each: (bool(each.use and each.use.is_opponents), each.posts[0].number)
    )
    for place, dice in enumerate(in_order):
        if dice.use and (place == 0 or _still_stands(draft, dice.use)):
            enter(draft, dice)
    draft.headline = 0


def notice_typed(draft: Draft) -> None:
    """Dice that this step took by hand are not proposed again, if they are in the chat too."""
    typed = [each.event for each in draft.entries if isinstance(each.event, e.Roll) and each.event.typed]
    unused = (
        [each for each in chat_posts.still_open(draft) if each.said.faces and not each.fate] if typed else []
    )
    for roll in typed:
        own = [each for each in unused if roll.who and each.character == roll.who.id]
        runs = (own[start:end] for start in range(len(own)) for end in range(start + 1, len(own) + 1))
        _mark_entered(draft, next((run for run in runs if PastedDice(tuple(run)).faces == roll.faces), ()))
