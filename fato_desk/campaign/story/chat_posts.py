"""The players' lines at the table: whose each is, and which still wait for an answer."""

from collections.abc import Collection, Iterable, Sequence

from msgspec.structs import replace

from fato_desk.campaign.model.draft import Draft
from fato_desk.campaign.model.events import Said, Saying, What
from fato_desk.campaign.model.records import ChatName, ChatPost, DiceFate
from fato_desk.campaign.model.state import Campaign
from fato_desk.campaign.story import chat_counts
from fato_desk.campaign.story.chat_counts import Speaker
from fato_desk.rules.character import Character
from fato_desk.rules.names import clean_name, closest, fold


def at_table(campaign: Campaign) -> list[ChatPost]:
    here = campaign.live_id
    return sorted(
        (each for each in campaign.all(ChatPost) if each.giocata == here), key=lambda each: each.number
    )


def is_answered(campaign: Campaign, post: ChatPost) -> bool:
    """An Esito answers what came before it, but for a whisper."""
    is_before_the_esito = campaign.live is not None and post.number <= campaign.live.answered
    return post.is_settled or (is_before_the_esito and post.said.kind is not Saying.WHISPER)


def still_open(campaign: Campaign) -> list[ChatPost]:
    """Return the lines that are not answered, and any earlier dice that were never used."""
    return [each for each in at_table(campaign) if not is_answered(campaign, each) or each.has_unused_dice]


def speaker_key(post: ChatPost) -> str:
    """Return the same text for all the lines of one speaker, whether it is a known character or not."""
    return post.character or fold(post.said.speaker)


def with_their_dice(posts: Sequence[ChatPost]) -> list[list[ChatPost]]:
    """Group the lines, putting dice after their speaker's nearest action, whether earlier or later."""
    groups = [[each] for each in posts if each.said.kind is not Saying.DICE]
    for dice in (each for each in posts if each.said.kind is Saying.DICE):
        own = (each for each in groups if speaker_key(each[0]) == speaker_key(dice))
        nearest = min(
            (each for each in own if each[0].said.is_action or each[0].said.kind is Saying.DICE),
            key=lambda each: (abs(each[0].written - dice.written), abs(each[0].number - dice.number)),
            default=None,
        )
        if nearest:
            nearest.append(dice)
        else:
            groups.append([dice])
    return groups


def latest_lines(campaign: Campaign, character: str, open_posts: Sequence[ChatPost]) -> list[ChatPost]:
    """Return the character's last unanswered throws with their post, and any posts without dice around it."""
    own = [each for each in open_posts if each.character == character and not is_answered(campaign, each)]
    groups = with_their_dice(own)
    thrown = [place for place, group in enumerate(groups) if any(each.said.are_d10 for each in group)]
    lines = (each for group in groups[thrown[-2] + 1 if len(thrown) > 1 else 0 :] for each in group)
    return sorted(lines, key=lambda each: each.number)


def of_strangers(campaign: Campaign) -> list[ChatPost]:
    """Return the lines of speakers who are neither named nor passed over, which no Esito settles."""
    return [each for each in at_table(campaign) if each.character is None and not each.is_settled]


def counts(campaign: Campaign) -> list[Speaker]:
    return chat_counts.by_speaker((each.said, each.character) for each in at_table(campaign))


def character_called(campaign: Campaign, speaker: str) -> str | None:
    """Those at the table come first, by the names that the players know."""
    if named := campaign.find(ChatName, fold(speaker)):
        return named.character
    seated = campaign.existing(Character, campaign.at_table())
    known = {each.name: each.id for each in campaign.all(Character) if not (each.archived or each.copy_in)}
    here = {campaign.disguise(each.id).cover or each.name: each.id for each in seated}
    same = {fold(name): id for name, id in (known | here).items()}.get(fold(speaker))
    return same or here.get(closest(speaker, here) or "") or known.get(closest(speaker, known) or "")


def of_speaker(campaign: Campaign, speaker: str) -> list[ChatPost]:
    return [each for each in at_table(campaign) if fold(each.said.speaker) == fold(speaker)]


def name_speaker(draft: Draft, speaker: str, character: str) -> None:
    """From now on, that name in the chat stands for that character."""
    draft.put(ChatName(fold(speaker), draft.get(Character, character).id))
    for post in of_speaker(draft, speaker):
        draft.put(replace(post, character=character))
    draft.report(What.SPEAKER_NAMED, [character], speaker, headline=True)


def _settle(draft: Draft, posts: Iterable[ChatPost]) -> None:
    for post in posts:
        draft.put(
            replace(post, is_settled=True, fate=post.fate or (DiceFate.IGNORED if post.said.faces else None))
        )


def set_aside(draft: Draft, ids: Collection[str]) -> None:
    """Those lines need no answer. Outside a giocata they are no longer counted either."""
    posts = draft.existing(ChatPost, ids)
    _settle(draft, posts)
    for post in () if draft.live else posts:
        draft.discard(ChatPost, post.id)
    draft.report(What.POSTS_SET_ASIDE, name=str(len(posts)))


def pass_over(draft: Draft, speaker: str) -> None:
    set_aside(draft, [each.id for each in of_speaker(draft, speaker)])
    if giocata := draft.live:
        draft.edit_live(passed_over=(*giocata.passed_over, fold(speaker)))


def _as_said_by(said: Said, speaker: str) -> Said:
    """In plain text, a name's last words may have been taken for the start of the text, or the reverse."""
    whole = said.text if said.place or not said.is_action else f"{said.speaker} {said.text}"
    begins_with_it = said.kind is not Saying.DICE and fold(whole).startswith(fold(speaker))
    text = whole[len(speaker) :].lstrip(" :") if begins_with_it else said.text
    return replace(
        said, speaker=speaker, text=text, kind=Saying.ACTION if said.kind is Saying.UNCLEAR else said.kind
    )


def reattribute(draft: Draft, id: str, speaker: str) -> None:
    post, speaker = draft.get(ChatPost, id), clean_name(speaker)
    character = character_called(draft, speaker)
    said = replace(_as_said_by(post.said, speaker), who=draft.opponent(character))
    draft.put(replace(post, said=said, character=character))
    draft.tell(said)


def drop(draft: Draft, id: str) -> None:
    """The line is nobody's action, so it is not counted."""
    draft.remove(draft.get(ChatPost, id))
    draft.report(What.POSTS_SET_ASIDE, name="1")


def answer_everyone(draft: Draft) -> None:
    if giocata := draft.live:
        last = max((each.number for each in at_table(draft)), default=giocata.answered)
        draft.edit_live(answered=last, players_awaited_since=draft.now)


def answer_whispers(draft: Draft, people: Sequence[str]) -> None:
    whispers = (each for each in still_open(draft) if each.said.kind is Saying.WHISPER)
    _settle(draft, [each for each in whispers if each.character in people])
