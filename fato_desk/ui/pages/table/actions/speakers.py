"""What is offered about a speaker who is not at the table, or whose line may be another's."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from fato_desk.campaign.model.draft import Draft
from fato_desk.campaign.model.events import Saying
from fato_desk.campaign.model.records import ChatPost, new_id
from fato_desk.campaign.model.story_records import Absence
from fato_desk.campaign.roster import characters, experience
from fato_desk.campaign.story import chat_counts, chat_dice, chat_posts, chat_rolls
from fato_desk.campaign.story.chat_dice import PastedDice
from fato_desk.campaign.table import absences, seating, turns
from fato_desk.rules.character import Character, Role
from fato_desk.ui.desk import Operation
from fato_desk.ui.forms.cast import StartForm
from fato_desk.ui.widgets.buttons import MenuItem, Run
from fato_desk.ui.widgets.page import Page
from fato_desk.wording.figures import listed
from fato_desk.wording.language import _, ngettext


class SpeakerQuestion(NamedTuple):
    text: str
    answers: Sequence[tuple[str, Run | Sequence[MenuItem]]]  # the likeliest first


def _doing(page: Page, operation: Operation) -> Run:
    return partial(page.desk.run, operation, page.announce)


def _count_posts_of(draft: Draft, character: str) -> None:
    """What it wrote before it was in the scene is its action of this turno."""
    posts = [each for each in chat_posts.still_open(draft) if each.character == character]
    chat_rolls.mark_as_acted(draft, [each for each in posts if not chat_posts.is_answered(draft, each)])


def _seat(draft: Draft, character: str) -> None:
    seating.join(draft, [character])
    _count_posts_of(draft, character)


def _bring_back(draft: Draft, character: str) -> None:
    absences.come_back(draft, [character])
    _count_posts_of(draft, character)


def _name_and_seat(draft: Draft, speaker: str, character: str) -> None:
    if draft.live and character not in draft.at_table():
        seating.join(draft, [character])
    chat_posts.name_speaker(draft, speaker, character)
    _count_posts_of(draft, character)


def _create(draft: Draft, speaker: str) -> None:
    characters.create(draft, new := Character(new_id(), speaker))
    _name_and_seat(draft, speaker, new.id)
    draft.headline = 0


def _who_could_it_be(page: Page, speaker: str) -> list[MenuItem]:
    seated = page.campaign.at_table()
    known = sorted(
        (each for each in page.campaign.present() if not each.archived), key=lambda each: each.role
    )
    return [
        (_("A new PG, with every score at 5"), _doing(page, partial(_create, speaker=speaker))),
        None,
        *(
            (each.name, _doing(page, partial(_name_and_seat, speaker=speaker, character=each.id)))
            for each in sorted(known, key=lambda each: each.id not in seated)
        ),
    ]


def _about(page: Page, post: ChatPost) -> SpeakerQuestion | None:
    campaign, speaker = page.campaign, post.said.speaker
    pass_over = (_("Pass over"), _doing(page, partial(chat_posts.pass_over, speaker=speaker)))
    if (character := campaign.find(Character, post.character)) is None:
        naming = (_("Say who it is") + " ▾", _who_could_it_be(page, speaker))
        is_a_png = post.said.kind is Saying.PNG_ACTION
        return None if is_a_png else SpeakerQuestion(_("Who is “{name}”?", name=speaker), [naming, pass_over])
    if character.role is Role.PG and campaign.live and character.id not in campaign.at_table():
        seat = (_("Give a seat"), _doing(page, partial(_seat, character=character.id)))
        return SpeakerQuestion(
            _("{name} has posted, and is not at the table.", name=character.name), [seat, pass_over]
        )
    if campaign.absence(character.id) is Absence.AWAY:
        back = (_("Bring back"), _doing(page, partial(_bring_back, character=character.id)))
        return SpeakerQuestion(_("{name} is marked as away, and has posted.", name=character.name), [back])
    return None


def questions(page: Page, posts: Sequence[ChatPost]) -> Iterator[SpeakerQuestion]:
    campaign = page.campaign
    last = {chat_posts.speaker_key(each): each for each in posts if each.said.speaker}
    pgs = [each for each in campaign.existing(Character, last) if each.role is Role.PG]
    if pgs and not campaign.live:
        start = (_("Start one with them"), partial(StartForm, page, [each.id for each in pgs]))
        text = _("No giocata is under way. In the chat: {people}.", people=listed(each.name for each in pgs))
        yield SpeakerQuestion(text, [start])
    yield from filter(None, (_about(page, each) for each in last.values()))


def about_the_turno(
    page: Page, posts: Sequence[ChatPost], dice: Sequence[PastedDice]
) -> Iterator[SpeakerQuestion]:
    campaign = page.campaign
    ahead = dict.fromkeys(
        each.posts[0].character or "" for each in dice if chat_dice.is_a_turno_ahead(campaign, each, posts)
    )
    if ahead:
        begin = _("Begin turno {n}", n=campaign.require_live().turno + 1), _doing(page, turns.end_turno)
        names, to_act = (
            listed(each.name for each in campaign.existing(Character, people))
            for people in (
                ahead,
                [each for each in turns.yet_to_act(campaign) if not turns.has_attacked(campaign, each)],
            )
        )
        done = ngettext(
            "{people} has already attacked in this turno.",
            "{people} have already attacked in this turno.",
            len(ahead),
            people=names,
        )
        yield SpeakerQuestion(
            f"{done} {_('Still to act: {people}.', people=to_act)}" if to_act else done, [begin]
        )


def whose_line(page: Page, post: ChatPost) -> list[MenuItem]:
    """A name may also be the first words of the line itself."""
    campaign, said = page.campaign, post.said

    def give_to(name: str) -> None:
        was_paid = said.is_long and not experience.unpaid(campaign, [chat_counts.key_of(said)])
        if page.desk.run(lambda draft: chat_posts.reattribute(draft, post.id, name)) and was_paid:
            page.desk.warned.emit(
                _("That long action was already entered. Its PE stay in the first speaker's ledger.")
            )

    words = [] if said.faces or said.place else f"{said.speaker} {said.text[:200]}".split()[:3]
    starts = (" ".join(words[:count]).strip(":,.")[:40] for count in range(1, len(words) + 1))
    seated = (each.name for each in campaign.existing(Character, campaign.at_table()))
    speakers = (each.name for each in chat_posts.counts(campaign)[:20])
    names = [
        each
        for each in dict.fromkeys([*seated, *speakers, *starts])
        if each != said.speaker and "[" not in each
    ]
    nobody = (_("Nobody's: it is no action"), _doing(page, partial(chat_posts.drop, id=post.id)))
    return [*((name, partial(give_to, name)) for name in names), None, nobody]
