"""What the dice in the chat may be for. Nothing is entered until the Fato chooses a use."""

from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from msgspec.structs import replace

from fato_desk.campaign.model.records import ChatPost, DiceFate
from fato_desk.campaign.model.setups import CheckSetup, MeleeSetup, Setup
from fato_desk.campaign.model.state import Campaign
from fato_desk.campaign.rolls import last_moves, rolling, rulebook, suggestions
from fato_desk.campaign.story import chat_posts, intents
from fato_desk.campaign.story.intents import Intent
from fato_desk.campaign.table import turns
from fato_desk.rules.characteristics import Characteristic
from fato_desk.rules.dice import parse_amount
from fato_desk.rules.melee import Move
from fato_desk.rules.names import fold


class DiceUse(NamedTuple):
    roller: str  # in an opposed roll, also for the opponent's dice
    setup: Setup
    needed: int
    is_opponents: bool = False
    lacks_cd: bool = False  # nobody asked for this Test, so the Fato is still to set it
    is_a_guess: bool = False  # the post leaves its opponent in doubt, so it takes a click of its own


class PastedDice(NamedTuple):
    posts: tuple[ChatPost, ...]  # several, where a pool was thrown one die at a time
    use: DiceUse | None = None
    damage: ChatPost | None = None  # the weapon's dice, if the player threw them too

    @property
    def faces(self) -> tuple[int, ...]:
        return tuple(face for each in self.posts for face in each.said.faces)

    @property
    def fits(self) -> bool:
        return self.use is not None and self.use.needed == len(self.faces) and not self.use.lacks_cd

    @property
    def is_sure(self) -> bool:
        return self.fits and not self.is_a_guess and not any(each.said.is_doubtful for each in self.posts)

    @property
    def named_characteristic(self) -> Characteristic | None:
        """Return the one that the chat's own line names, as in "Ilvara usa Forza"."""
        return next((each for each in Characteristic if each == fold(self.posts[0].said.text)), None)

    @property
    def is_a_guess(self) -> bool:
        setup = self.use.setup if self.use and not self.use.is_opponents else None
        named = self.named_characteristic
        is_another_test = isinstance(setup, CheckSetup) and named not in (None, setup.characteristic)
        return is_another_test or bool(self.use and self.use.is_a_guess)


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
                is_elsewhere = setup.move is Move.ATTACK and intent.points_away_from(setup.opponent)
                yield [
                    *([_use(campaign, roller, replace(setup, actions=named))] if named else []),
                    DiceUse(roller, setup, own, is_a_guess=is_elsewhere),
                    *(each for each in others if each.setup.move is not setup.move),
                ]
            elif setup.opponent == character and opposing:
                yield [DiceUse(roller, setup, opposing, is_opponents=True)]


def _attack(campaign: Campaign, character: str, target: str | None, intent: Intent) -> Ways:
    setup = suggestions.own_attack(campaign, character, target)
    return _with_and_without_actions(campaign, character, setup, intent) if setup.opponent else []


def _guessed(ways: Ways, is_a_guess: bool) -> Ways:
    return [each._replace(is_a_guess=is_a_guess) for each in ways]


def _meant_attack(
    campaign: Campaign, character: str, intent: Intent, attackers: Sequence[str | None]
) -> Ways:
    """It is sure if the post attacks a foe by name, or goes on with its own, or if only one is left."""
    standing = suggestions.foes_in_sight(campaign, character)
    if intent.attacked and intent.attacked[-1] in standing:
        return _attack(campaign, character, intent.attacked[-1], intent)
    named = [each for each in intent.named if each in standing and each not in attackers]
    present = last_moves.opponent_of(campaign, character) or next(
        (each for each in attackers if each in standing), None
    )
    turns_away = named and (present is None or present in attackers)  # a post answers its attackers first
    target = named[-1] if turns_away else present
    ways = _attack(campaign, character, target, intent)
    has_no_rival = len(standing) == 1 or (present and target == present and intent.stays_on_its_foe)
    is_sure = ways and has_no_rival and not intent.points_away_from(ways[0].setup.opponent, attackers)
    return _guessed(ways, not is_sure)


def _named_test(character: str, named: Characteristic | None) -> Ways:
    return [DiceUse(character, CheckSetup(named), 1, lacks_cd=True)] if named else []


def _unasked_defence(campaign: Campaign, character: str, intent: Intent) -> Ways:
    """The attacker is the foe that the post fends off, or one with the turn, or else its own opponent."""
    current, standing = campaign.require_live().current, suggestions.foes_in_sight(campaign, character)
    is_after_it = current in standing and last_moves.opponent_of(campaign, current or "") in (None, character)
    usual = current if is_after_it else last_moves.opponent_of(campaign, character)
    attacker = next((each for each in intent.fended_off if each in standing), usual)
    if attacker is None or not campaign.sheet(attacker).is_png or last_moves.is_shooting(campaign, attacker):
        return []
    ways = _defences(campaign, character, suggestions.attack_of(campaign, attacker, character).setup, intent)
    return _guessed(ways, attacker not in intent.fended_off if intent.fended_off else not intent.may_defend)


def _is_fighting(campaign: Campaign, asked: Sequence[Ways]) -> bool:
    giocata = campaign.live
    return giocata is not None and (giocata.scontro or any(each[0].setup.move for each in asked))


def options(campaign: Campaign, character: str) -> list[DiceUse]:
    """Return every roll that this character's dice could be for."""
    latest = chat_posts.latest_lines(campaign, character, chat_posts.still_open(campaign))
    intent = intents.of(campaign, character, latest)
    rolls = list(_asked(campaign, character, intent))
    if _is_fighting(campaign, rolls):
        rolls.append(_unasked_defence(campaign, character, intent))
        foes = suggestions.foes_in_sight(campaign, character)
        rolls += [_attack(campaign, character, each, intent) for each in foes]
    return list(
        dict.fromkeys(use for ways in (*rolls, _named_test(character, intent.characteristic)) for use in ways)
    )


def _expected(campaign: Campaign, character: str, throws: Sequence[ChatPost], intent: Intent) -> list[Ways]:
    """In a fight a post usually holds a defence and then an attack."""
    rolls = list(_asked(campaign, character, intent))
    is_one_die_more = len(throws) == len(rolls) + 1 and len(throws[-1].said.faces) == 1
    if is_one_die_more and (test := _named_test(character, intent.characteristic)):
        return [*rolls, test]
    if not _is_fighting(campaign, rolls) or campaign.sheet(character).is_png:
        return rolls
    moves = {each[0].setup.move for each in rolls}
    if not rolls and (defence := _unasked_defence(campaign, character, intent)):
        attacker = defence[0].setup.opponent or ""
        has_its_turn = attacker == campaign.require_live().current
        is_likely = (
            len(throws) > 1
            or intent.fended_off
            or (has_its_turn and (intent.may_defend or not intent.attacks))
        )
        if is_likely and not turns.has_attacked(campaign, attacker):
            rolls.append(defence)
    if Move.ATTACK not in moves and not turns.has_attacked(campaign, character):
        rolls.append(_meant_attack(campaign, character, intent, [each[0].setup.opponent for each in rolls]))
    return list(filter(None, rolls))


def _first_throw(posts: Sequence[ChatPost], ways: Ways) -> PastedDice:
    singles = tuple(takewhile(lambda each: len(each.said.faces) == 1, posts))
    for use in ways:
        if len(posts[0].said.faces) == use.needed:
            return PastedDice((posts[0],), use)
        if 1 < use.needed <= len(singles):
            return PastedDice(singles[: use.needed], use)
    is_no_pool = len(singles) == 1 and ways[0].setup.move is Move.ATTACK  # a lone die is likelier a Test
    return PastedDice((posts[0],), None if is_no_pool else ways[0])


def proposals(campaign: Campaign, character: str, open_posts: Sequence[ChatPost]) -> list[PastedDice]:
    """Return the character's unused d10s in the order thrown, each with the use that seems meant.

    Dice from before the last Esito count only for a roll that is still awaited, and while there are no newer.
    Those of an earlier post are at best a guess, and only at a roll that is awaited.
    """
    unused = [each for each in open_posts if each.character == character and each.has_unused_dice]
    fresh = [each for each in unused if not chat_posts.is_answered(campaign, each)]
    if not unused or character not in campaign.at_table():
        return [PastedDice((each,)) for each in fresh]
    latest = chat_posts.latest_lines(campaign, character, open_posts)
    intent = intents.of(campaign, character, latest)
    asked, earlier = list(_asked(campaign, character, intent)), [each for each in fresh if each not in latest]
    if not fresh:
        found = _paired(unused[-len(asked) :] if asked else [], asked)
    elif earlier and asked:
        found = _paired(
            fresh, [_guessed(each, True) for each in _expected(campaign, character, fresh, intent)]
        )
    else:
        throws = [each for each in fresh if each in latest]
        found = [
            *_paired(earlier, []),
            *_paired(throws, _expected(campaign, character, throws, intent) if throws else []),
        ]
    return [with_damage(campaign, _or_its_own_test(each, character), open_posts) for each in found]


def _or_its_own_test(dice: PastedDice, character: str) -> PastedDice:
    """A die with no other use is for the Test that its line names, if any."""
    tests = [] if dice.use or len(dice.faces) > 1 else _named_test(character, dice.named_characteristic)
    return dice._replace(use=tests[0]) if tests else dice


def _paired(posts: list[ChatPost], rolls: list[Ways]) -> list[PastedDice]:
    """Give the throws to the rolls, in order."""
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


def with_damage(campaign: Campaign, dice: PastedDice, open_posts: Sequence[ChatPost]) -> PastedDice:
    """Add to an attack the first later throw of its player that has just the dice of the weapon."""
    use, last = dice.use, dice.posts[-1]
    later = [
        each
        for each in open_posts
        if each.character == last.character and each.number > last.number
        if each.said.faces and not each.said.are_d10 and not each.fate
    ]
    is_an_attack = use and use.setup.move is Move.ATTACK and not use.is_opponents
    stake = (
        rulebook.plan(campaign, use.roller, use.setup).blow_at_stake()
        if later and use and is_an_attack
        else None
    )
    wanted = parse_amount(stake.blow.formula).dice if stake and stake.blow.formula else ()
    fitting = (each for each in later if (each.said.sides,) * len(each.said.faces) == wanted)
    return dice._replace(damage=next(fitting, None))


def left_behind_by_an_esito(campaign: Campaign) -> list[str]:
    """Return those whose unused dice would no longer be proposed, since no request waits for them."""
    rollers = dict.fromkeys(
        each.character
        for each in chat_posts.still_open(campaign)
        if each.has_unused_dice and not chat_posts.is_answered(campaign, each)
    )
    return [each for each in campaign.at_table() if each in rollers and not campaign.requests(each)]


def is_a_turno_ahead(campaign: Campaign, dice: PastedDice, open_posts: Sequence[ChatPost]) -> bool:
    """Say whether these dice lack a use because their player has attacked already, and posted anew."""
    character = dice.posts[0].character or ""
    own = [each for each in open_posts if each.character == character and each.said.is_action]
    is_fighting = campaign.live is not None and campaign.live.scontro and character in campaign.at_table()
    if dice.use or not is_fighting or not own or not turns.has_attacked(campaign, character):
        return False
    entered = (each for each in chat_posts.at_table(campaign) if each.fate is DiceFate.ENTERED)
    return not any(each.character == character and each.number > own[-1].number for each in entered)
