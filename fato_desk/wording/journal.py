"""The journal's sentences, for the Fato's eyes: nothing is held back."""

from functools import lru_cache
from typing import assert_never

from fato_desk.campaign.model import events as e
from fato_desk.campaign.model.draft import Step
from fato_desk.campaign.model.events import Edit, Reason, What
from fato_desk.campaign.roster.characters import SCORE_FIELDS
from fato_desk.rules.abilities import PeSource
from fato_desk.rules.character import Gender
from fato_desk.rules.gauges import Gauge
from fato_desk.wording import breakdowns
from fato_desk.wording.figures import number, signed
from fato_desk.wording.gauge_lines import correction, from_to, gauge_moved, joined_faces, shifted
from fato_desk.wording.language import LANGUAGES, N_, _, current_language, ngettext, speaking
from fato_desk.wording.refusals import RULE_NAMES
from fato_desk.wording.roll_lines import as_correction, names, requested, rolled, tally
from fato_desk.wording.terms import field_name, term

HAPPENINGS = {
    What.CREATED: N_("New character: {people}"),
    What.DUPLICATED: N_("New character: {people}, copied from {name}"),
    What.ARCHIVED: N_("Moved to the archive: {people}"),
    What.UNARCHIVED: N_("Back from the archive: {people}"),
    What.DELETED: N_("Character deleted: {people}"),
    What.NOTES_EDITED: N_("Notes on {people} edited"),
    What.GIOCATA_STARTED: N_("The giocata “{name}” begins"),
    What.GIOCATA_RENAMED: N_("The giocata is now called “{name}”"),
    What.GIOCATA_PAUSED: N_("The giocata “{name}” is paused"),
    What.GIOCATA_RESUMED: N_("The giocata “{name}” resumes"),
    What.GIOCATA_CLOSED: N_("The giocata “{name}” is closed"),
    What.AS_WHEN_PAUSED: N_("{people} goes back to how things stood at the pause"),
    What.SCONTRO_STARTED: N_("The Scontro begins"),
    What.SCONTRO_ENDED: N_("The Scontro ends"),
    What.JOINED: N_("Joining the giocata: {people}"),
    What.JOINED_HIDDEN: N_("Joining the giocata, unseen by the players: {people}"),
    What.LEFT: N_("Leaving the giocata: {people}"),
    What.MOVED: N_("New place in the order for {people}"),
    What.HIDDEN: N_("The players no longer see {people}"),
    What.REVEALED: N_("The players now see {people}"),
    What.TURNO_BEGAN: N_("Turno {name} begins"),
    What.TURN_GIVEN: N_("The turn goes to {people}"),
    What.ACTED: N_("Done for this turno: {people}"),
    What.NOT_ACTED: N_("Still to act: {people}"),
    What.PASSED_OVER: N_("{people} cannot act, and misses the turn"),
    What.RESTED: N_("Rest for {people}"),
    What.CONTROL_AT_RISK: N_("{people} has run out of Energia Psionica, and risks losing control"),
    What.COLLAPSED: N_("{people} collapses: inerme until treated"),
    What.MUST_STAY_UP: N_("{people} owes a Resistenza Test to stay up"),
    What.REQUEST_WITHDRAWN: N_("Request to {people} withdrawn"),
    What.DICE_HELD: N_("{people} has rolled {name}: the opponent's dice are awaited"),
    What.ACTIONS_TAKEN: N_("{people} uses {name}"),
    What.EFFECT_REMOVED: N_("{name} is taken off {people}"),
    What.EFFECT_EXPIRED: N_("{name} wears off for {people}"),
    What.ABILITY_GIVEN: N_("{people} is given the ability {name}"),
    What.ABILITY_TAKEN: N_("{people} loses the ability {name}"),
    What.PREP_ADDED: N_("Prep: “{name}” added"),
    What.PREP_EDITED: N_("Prep: “{name}” changed"),
    What.PREP_MOVED: N_("Prep: “{name}” moved"),
    What.PREP_DELETED: N_("Prep: “{name}” deleted"),
    What.PREP_IMPORTED: N_("Prep: “{name}” imported"),
    What.SIDES_EDITED: N_("What the forecast assumes was changed"),
    What.FIGHT_TUNED: N_("The fight in “{name}” was changed"),
    What.CDS_TUNED: N_("The CDs of “{name}” were changed"),
    What.ARMED: N_("{people} now deals {name}"),
    What.FOES_FIRST: N_("The foes strike first"),
    What.AMBUSHED: N_("The foes will strike first when the Scontro starts"),
    What.PNG_TUNED: N_("The sheet of {people} was changed, for “{name}” and wherever else it appears"),
    What.PREP_DELETED_WITH_EXITS: N_("“{name}” was deleted, and with it the exits that depended on it"),
    What.QUEST_ENDED: N_("The quest “{name}” is over"),
    What.TEST_CLOSED: N_("“{name}” is decided without the missing dice"),
    What.SCENE_PLAYED: N_("Scene: {name}"),
    What.PARTY_IMPORTED: N_("Characters imported from {name}"),
    What.ABILITIES_IMPORTED: N_("Abilities imported from {name}"),
    What.SUMMARY_EDITED: N_("Summary of “{name}” edited"),
    What.OFFSET_DROPPED: N_("{people}: an imported figure goes back to what the rules give"),
    What.COVER_GIVEN: N_("The players know {people} as “{name}”"),
    What.COVER_DROPPED: N_("The players now know the true name of {people}"),
    What.RENUMBERED: N_("Renamed, so that the numbers give nothing away: {name}"),
    What.LINES_DISCARDED: N_("The lines under the Esito are discarded"),
    What.LINE_UNTICKED: N_("A line under the Esito is unticked, and stays secret"),
    What.OLDER_SECRETS_KEPT: N_("What the earlier secret lines did is kept secret too"),
    What.LINE_TICKED: N_("A line under the Esito is ticked again"),
    What.MEMO_EDITED: N_("Note edited: {name}"),
    What.MEMO_DELETED: N_("Note deleted: {name}"),
    What.THREAD_CLOSED: N_("Thread closed: {name}"),
    What.RESOCONTO_EDITED: N_("Resoconto of “{name}” edited"),
    What.BLOW_WAIVED: N_("No damage after all for {people}"),
    What.ITEM_EDITED: N_("{people}: “{name}” changed"),
    What.EQUIPPED: N_("{people} equips {name}"),
    What.STOWED: N_("{people} puts {name} away"),
    What.COPIES_UPDATED: N_("Updated from {name}: {people}"),
    What.CHAT_PASTED: N_("Lines taken from the chat: {name}"),
    What.POSTS_SET_ASIDE: N_("Lines of the chat set aside: {name}"),
    What.VITALITA_SHOWN: N_("The players now know the Vitalità of {people}"),
    What.SPEAKER_NAMED: N_("In the chat, “{name}” is {people}"),
    What.WENT_AWAY: N_("Away for now: {people}"),
    What.FLED: N_("In flight: {people}"),
    What.CAPTURED: N_("Taken captive: {people}"),
    What.CAME_BACK: N_("Back in the scene: {people}"),
    What.STORY_ADDED: N_("Trame: “{name}” added"),
    What.STORY_EDITED: N_("Trame: “{name}” changed"),
    What.STORY_DELETED: N_("“{name}” deleted. Its giocate, quests and notes stay"),
    What.FILED: N_("The giocate and quests of “{name}” were chosen"),
    What.TRAMA_ENDED: N_("The trama “{name}” has ended"),
    What.MADE_KNOWN: N_("Now known to {people}: {name}"),
    What.MADE_UNKNOWN: N_("Not known to {people} after all: {name}"),
    What.COVER_SET: N_("The players will know {people} as “{name}”"),
    What.COVER_LIFTED: N_("{people} no longer has a cover name"),
    What.CLOCK_MOVED: N_("Clock: {name}"),
    What.GIOCATA_EDITED: N_("The giocata “{name}” was changed"),
    What.PE_REPORTED: N_("The gestione has been told of the PE of {people}"),
    What.FACTIONS_SET: N_("Factions of {people}: {name}"),
    What.TRAMA_SENT: N_("“{name}” was saved for another Fato"),
    What.TRAMA_RECEIVED: N_("“{name}” came in from another Fato"),
    What.ACTIONS_RESTORED: N_("Actions restored: {name}"),
}
_KINDS = {
    "ability": N_("Abilities"),
    "origine": N_("Origini"),
    "action": N_("Actions"),
    "effect": N_("Effects"),
}
_EDITS = {
    Edit.ADDED: N_("{catalogue}: “{name}” added"),
    Edit.CHANGED: N_("{catalogue}: “{name}” changed"),
    Edit.DELETED: N_("{catalogue}: “{name}” deleted"),
}
_REASONS = {
    Reason.TYPED: N_("Correction for {name}: {shift}"),
    Reason.REFILLED: N_("{name} recovers: {shift}"),
    Reason.AS_WHEN_PAUSED: N_("{name}, as at the pause: {shift}"),
}


def value_text(value: e.Value) -> str:
    if isinstance(value, bool):
        return _("yes") if value else _("no")
    return number(value) if isinstance(value, int) else value or "—"


def _field_change(field: str, before: e.Value, after: e.Value) -> str:
    old, new = (
        term(Gender(str(each))) if each and field == "gender" else value_text(each)
        for each in (before, after)
    )
    what = _("maximum {gauge}", gauge=term(Gauge(field))) if field in tuple(Gauge) else field_name(field)
    if before in (None, ""):
        return _("{what} is now {after}", what=what, after=new)
    if after in (None, ""):
        return _("{what} is no longer {before}", what=what, before=old)
    return from_to(what, old, new)


def item_moved(event: e.ItemMoved) -> str:
    item = (
        f"{event.quantity} {event.called}" if event.called else breakdowns.counted(event.name, event.quantity)
    )
    facts = {"name": event.who.name, "item": f"{item} ({event.dice})" if event.dice else item}
    if event.on:
        return _("{name} uses {item} on {other}", **facts, other=event.on.name)
    if event.giver:
        return _("{name} gets {item} from {giver}", **facts, giver=event.giver.name)
    sentences = {
        e.Handling.GOT: N_("{name} gets {item}"),
        e.Handling.LOST: N_("{name} no longer has {item}"),
        e.Handling.USED: N_("{name} uses up {item}"),
    }
    return _(sentences[event.handling], **facts)


def said_in_chat(said: e.Said) -> str:
    if said.kind is not e.Saying.DICE:
        return said.text
    dice = f"{len(said.faces) or ''}d{said.sides}" if said.sides else said.text
    return f"{dice} → {joined_faces(said.faces) or '?'}"


def _pe(before: int, amount: int) -> str:
    return from_to("PE", number(before), number(before + amount))


def describe(event: e.Event) -> str:
    return _described(event, current_language())


@lru_cache(256)  # the search, the result, the Diario and the undo button all ask for the same
def _described(event: e.Event, _language: str) -> str:
    match event:
        case e.Happened(what, people, name):
            return _(HAPPENINGS[what], people=names(people), name=name)
        case e.SheetEdited(who, field, before, after):
            change = _field_change(field, before, after)
            if field in SCORE_FIELDS:
                return _(_REASONS[Reason.TYPED], name=who.name, shift=change)
            return f"{who.name}: {change}"
        case e.HouseRuleChanged(field, before, after):
            return _(
                "House rule: {change}",
                change=from_to(f"“{field_name(field)}”", value_text(before), value_text(after)),
            )
        case e.CatalogueEdited(kind, name, edit, touched):
            text = _(_EDITS[edit], catalogue=_(_KINDS[kind]), name=name)
            return (
                _("{change}. It concerns {people}", change=text, people=names(touched)) if touched else text
            )
        case e.GaugeMoved():
            return gauge_moved(event)
        case e.ItemMoved():
            return item_moved(event)
        case e.GaugeSet(shift, reason):
            return _(_REASONS[reason], name=shift.who.name, shift=shifted(shift))
        case e.Corrected():
            return correction(event)
        case e.EffectGiven(people, effect):
            return breakdowns.named(
                _("{people} gets {effect}", effect=effect.name, people=names(people)),
                breakdowns.effect_does(effect),
            )
        case e.CheckRolled() | e.MeleeRolled() | e.ShotRolled():
            return rolled(event)
        case e.GroupTallied():
            return as_correction(event, tally(event))
        case e.Disclosed(secret_event):
            return _("Revealed: {what}", what=describe(secret_event))
        case e.Posted(text, to):
            if to:
                return _("Whisper to {name}: {text}", name=to.name, text=text)
            return _("In the chat: {text}", text=text)
        case e.Said():
            return breakdowns.named(event.speaker, said_in_chat(event)) if event.speaker else event.text
        case e.LineCopied(text):
            return _("Copied: {line}", line=text)
        case e.Noted(text=text):
            return _("Note: {text}", text=text)
        case e.Learnt(people, text=text):
            return ngettext(
                "{people} finds out: {text}",
                "{people} find out: {text}",
                len(people),
                people=names(people),
                text=text,
            )
        case e.Requested(people):
            return _("Request to {people}: {roll}", people=names(people), roll=requested(event))
        case e.PeEntered(who, amount, PeSource.PURCHASE, reason, before):
            return _("{name} buys {ability}: {pe}", name=who.name, ability=reason, pe=_pe(before, amount))
        case e.PeEntered(who, amount, source, reason, before):
            why = breakdowns.named(term(source), reason)
            return f"{who.name}, {signed(amount)} PE ({why}): {_pe(before, amount)}"
        case e.Trained(who, teacher, ability, turni, pay, before):
            facts = {"name": who.name, "ability": ability, "teacher": teacher, "pe": _pe(before, pay)}
            return _(
                "{name} trains in {ability} with {teacher} for {turni} turni: {pe}", **facts, turni=turni
            )
        case _:
            assert_never(event)


def sentence(entry: e.Entry) -> str:
    text = " ".join(describe(entry.event).split())
    if entry.overruled:
        rules = ", ".join(_(RULE_NAMES[rule]) for rule in entry.overruled)
        return _("{event} · overruled: {rules}", event=text, rules=rules)
    return text


def title_of(step: Step) -> str:
    """Word the step's main entry, and how many of the same kind it holds."""
    main = step.entries[step.headline]
    alike = sum(type(event) is type(main.event) for event in step.events)
    several = alike > 1 and not isinstance(main.event, e.Happened)
    return _("{n} entries, from: {first}", n=alike, first=sentence(main)) if several else sentence(main)


def search_words(entry: e.Entry) -> str:
    """Word the entry in every language, so that changing language never hides it from a search."""
    sentences = []
    for language in LANGUAGES:
        with speaking(language):
            sentences.append(sentence(entry))
    return "\n".join(dict.fromkeys(sentences))
