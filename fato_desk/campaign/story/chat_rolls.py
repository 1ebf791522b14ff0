"""Pasted dice are entered as rolls, and whoever has posted and rolled has acted."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from fato_desk.campaign.model import events as e
from fato_desk.campaign.model.draft import Draft
from fato_desk.campaign.model.records import ChatPost, DiceFate
from fato_desk.campaign.model.state import Campaign
from fato_desk.campaign.rolls import last_moves, rolling, suggestions, wounds
from fato_desk.campaign.story import chat_posts
from fato_desk.campaign.story.chat_dice import DiceUse, PastedDice, proposals
from fato_desk.campaign.table import turns
from fato_desk.rules.refusal import Cause, Refusal


def _mark_entered(draft: Draft, posts: Sequence[ChatPost]) -> None:
    for post in posts:
        draft.edit(ChatPost, post.id, fate=DiceFate.ENTERED)


@contextmanager
def _damage_from(draft: Draft, post: ChatPost | None) -> Iterator[None]:
    """Meanwhile a die of that post's kind shows the player's face, so no damage need be asked for."""
    own, left = draft.roller, list(post.said.faces) if post else []
    draft.roller = lambda sides: left.pop(0) if post and left and sides == post.said.sides else own(sides)
    owed_before = draft.owed_blows()
    yield
    for owed in draft.owed_blows() if post else ():
        if owed not in owed_before and owed.target:
            wounds.settle(draft, [owed.id], owed.blow.formula)
    draft.roller = own
    if post and not left:
        _mark_entered(draft, [post])


def enter(draft: Draft, dice: PastedDice) -> None:
    """Make the roll. Whoever has posted, and has now had the attack or the last of its dice, has acted."""
    assert dice.use
    roller, setup, is_opponents = dice.use.roller, dice.use.setup, dice.use.is_opponents
    speaker = dice.posts[0].character or roller
    if is_opponents:
        if (half := suggestions.half_rolled_against(draft, speaker)) is None:
            raise Refusal(Cause.ROLLER_FIRST, name=draft.who(roller).name)
        setup = half.setup
    with _damage_from(draft, dice.damage):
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


def mark_as_acted(draft: Draft, new: Sequence[ChatPost]) -> None:
    """In a Scontro a post is not yet a move, and dice come before the turn's end wears effects off."""
    if (giocata := draft.live) is None or giocata.scontro:
        return
    posters = {each.character for each in new if each.said.is_action and not each.is_settled}
    done = [
        each
        for each in giocata.seats
        if each in posters
        and each not in (*giocata.acted, *giocata.absent)
        and not proposals(draft, each, new)
    ]
    if done:
        turns.toggle_acted(draft, done)
