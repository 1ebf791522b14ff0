"""The words around the players' posts at the table."""

from collections.abc import Sequence

from fato_desk.campaign.model.events import Said, Saying
from fato_desk.campaign.model.records import ChatPost, DiceFate
from fato_desk.campaign.model.setups import CheckSetup
from fato_desk.campaign.model.state import Campaign
from fato_desk.campaign.story.chat_counts import Speaker
from fato_desk.campaign.story.chat_dice import DiceUse, PastedDice
from fato_desk.rules.melee import Action
from fato_desk.wording import breakdowns, status
from fato_desk.wording.figures import listed
from fato_desk.wording.language import _, ngettext


def about(said: Said) -> str:
    """Say when and where a line was written, and whatever else the text does not show."""
    length = ngettext("{n} character of text", "{n} characters of text", len(said.text))
    parts = (
        said.clock,
        said.place,
        _("a whisper") if said.kind is Saying.WHISPER else "",
        _("not understood") if said.kind is Saying.UNCLEAR else "",
        length if said.is_long or said.is_near_miss else "",
        _("near miss") if said.is_near_miss else "",
    )
    return " · ".join(filter(None, parts))


def use_name(campaign: Campaign, use: DiceUse) -> str:
    if use.is_opponents:
        return _("the answer to {name}", name=campaign.who(use.roller).name)
    if use.lacks_cd and isinstance(use.setup, CheckSetup):
        return breakdowns.check_name(use.setup.characteristic)
    actions = [each.name for each in campaign.existing(Action, use.setup.actions)]
    return breakdowns.commas(status.roll_name(campaign, use.setup), " + ".join(actions))


def proposal(campaign: Campaign, dice: PastedDice) -> str:
    if dice.use is None:
        return _("what for?")
    name = use_name(campaign, dice.use)
    if dice.use.lacks_cd:
        return _("{test}: choose the CD…", test=name)
    if not dice.fits:
        return ngettext("{roll} takes {n} die", "{roll} takes {n} dice", dice.use.needed, roll=name)
    return _("perhaps: {roll}?", roll=name) if dice.is_a_guess else _("use for: {roll}", roll=name)


def why_not_proposed(post: ChatPost, proposed: Sequence[PastedDice]) -> str:
    if any(each.damage == post for each in proposed):
        return _("the damage, if it hits")
    if post.fate:
        return _("entered") if post.fate is DiceFate.ENTERED else _("ignored")
    if not post.said.faces:
        return _("the faces could not be read")
    return "" if post.said.are_d10 else _("not a d10: it counts only as a weapon's damage")


def pasted(
    new: Sequence[ChatPost], known: int, own: int, answered: int = 0, turno: int = 0, bare: int = 0
) -> str:
    """Say what a paste held."""
    actions, throws, whispers, unclear = (
        sum(each.said.kind in kinds for each in new)
        for kinds in (
            (Saying.ACTION, Saying.PNG_ACTION),
            (Saying.DICE,),
            (Saying.WHISPER,),
            (Saying.UNCLEAR,),
        )
    )
    found = (
        actions and ngettext("{n} action", "{n} actions", actions),
        throws and ngettext("{n} throw of dice", "{n} throws of dice", throws),
        whispers and ngettext("{n} whisper", "{n} whispers", whispers),
    )
    what = listed(each for each in found if each)
    sentences = (
        _("From the chat: {what}.", what=what) if what else "" if unclear else _("Nothing new in the chat."),
        unclear and ngettext("{n} line was not understood.", "{n} lines were not understood.", unclear),
        known and ngettext("{n} line was here already.", "{n} lines were here already.", known),
        own and ngettext("{n} post is your own.", "{n} posts are your own.", own),
        answered
        and ngettext(
            "{n} line came before your Esito, so it counts as answered.",
            "{n} lines came before your Esito, so they count as answered.",
            answered,
        ),
        bare
        and ngettext(
            "{n} line has no time or name: it was taken for the Fato's, and not kept.",
            "{n} lines have no time or name: they were taken for the Fato's, and not kept.",
            bare,
        ),
        turno and _("Turno {n} begins.", n=turno),
    )
    return " ".join(each for each in sentences if each)


def actions_of(speaker: Speaker | None) -> str:
    if speaker is None or not speaker.actions:
        return ""
    long = len(speaker.long_actions)
    return breakdowns.commas(
        ngettext("{n} action", "{n} actions", speaker.actions),
        ngettext("{n} long", "{n} long ones", long) if long else "",
    )
