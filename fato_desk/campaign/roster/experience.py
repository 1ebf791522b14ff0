"""PE, trainings, and getting abilities."""

from collections.abc import Iterable
from datetime import date

from msgspec.structs import replace

from fato_desk.campaign.model.draft import Draft, without
from fato_desk.campaign.model.events import PeEntered, Trained, What
from fato_desk.campaign.model.quest_records import Quest
from fato_desk.campaign.model.records import PeEntry, Training, new_id
from fato_desk.campaign.model.state import Campaign
from fato_desk.campaign.model.validation import PE_BOUNDS
from fato_desk.rules import abilities
from fato_desk.rules.abilities import TRAINING_TURNI, Ability, PeSource, Shortfall
from fato_desk.rules.character import Character, Role
from fato_desk.rules.characteristics import Characteristic
from fato_desk.rules.names import clean_name, fold, one_line
from fato_desk.rules.refusal import Cause, Refusal, Rule, require_range

TURNI_BOUNDS = (1, 999)
REPORTED_SOURCES = (PeSource.QUEST, PeSource.TRAINING)  # the site or its Staff give the others


def _book(draft: Draft, character: str, amount: int, source: PeSource, reason: str, day: date | None) -> int:
    """Add a line to the ledger, and return the balance before it."""
    owner = draft.get(Character, character)
    if owner.role is not Role.PG:
        raise Refusal(Cause.ONLY_PG, name=owner.name)
    require_range("pe", amount, PE_BOUNDS)
    before, number = draft.balance(character), len(draft.ledger(character)) + 1
    entry = PeEntry(new_id(), character, number, day or draft.now.date(), amount, source, reason)
    draft.put(replace(entry, to_report=source in REPORTED_SOURCES, giocata=draft.live_id))
    return before


def enter_pe(
    draft: Draft, character: str, amount: int, source: PeSource, reason: str = "", day: date | None = None
) -> None:
    if not amount and source is not PeSource.PURCHASE:
        raise Refusal(Cause.NO_PE)
    reason = one_line(reason)
    before = _book(draft, character, amount, source, reason, day)
    draft.tell(PeEntered(draft.who(character), amount, source, reason, before))


def reward_of(campaign: Campaign, character: str, quest: Quest) -> PeEntry | None:
    """Return the line of the ledger that paid for that quest. An older one has only the quest's name."""
    rewards = (each for each in campaign.ledger(character) if each.source is PeSource.QUEST)
    return next(
        (
            each
            for each in rewards
            if each.quest == quest.id or (not each.quest and f"{each.reason}, ".startswith(f"{quest.name}, "))
        ),
        None,
    )


def set_balance(draft: Draft, character: str, balance: int) -> None:
    """Match the balance on the game's site, by adding one line for the difference."""
    if difference := balance - draft.balance(character):
        enter_pe(
            draft, character, difference, PeSource.CORRECTION if draft.ledger(character) else PeSource.OPENING
        )


def unpaid(campaign: Campaign, messages: Iterable[str]) -> list[str]:
    paid = {key for entry in campaign.all(PeEntry) for key in entry.messages}
    return [key for key in dict.fromkeys(messages) if key not in paid]


def pay_long_actions(draft: Draft, character: str, messages: Iterable[str]) -> None:
    if not (keys := unpaid(draft, messages)):
        raise Refusal(Cause.ALREADY_PAID)
    pe_each = draft.house.long_action_pe
    enter_pe(draft, character, len(keys) * pe_each, PeSource.LONG_ACTION, f"{len(keys)} × {pe_each} PE")
    draft.edit(PeEntry, draft.ledger(character)[-1].id, messages=tuple(keys))


def training_pay(campaign: Campaign, pupil: str) -> int:
    return abilities.training_pay(campaign.sheet(pupil).score(Characteristic.INTUIZIONE, innate_only=True))


def record_training(
    draft: Draft,
    pupil: str,
    teacher: str,
    ability_name: str,
    turni: int,
    day: date | None = None,
    cost_if_new: int = 0,
    from_log: str = "",
) -> None:
    """A teacher who is not on the roster is taken on trust. An ability not in the catalogue is added to it.

    `from_log` stands for the pupil's actions in a chat log, which are one training and no more.
    """
    if from_log and not unpaid(draft, [from_log]):
        raise Refusal(Cause.ALREADY_PAID)
    if not ability_name.strip():
        raise Refusal(Cause.NO_ABILITY)
    require_range("turni", turni, TURNI_BOUNDS)
    require_range("cost_pe", cost_if_new, (0, PE_BOUNDS[1]))
    if not teacher.strip():
        raise Refusal(Cause.NO_TEACHER)
    teacher, ability_name = clean_name(teacher), clean_name(ability_name)
    known = (each for each in draft.all(Ability) if fold(each.name) == fold(ability_name))
    ability = next(known, None) or draft.put(Ability(new_id(), ability_name, cost_pe=cost_if_new))
    if listed := next((each for each in draft.roster() if fold(each.name) == fold(teacher)), None):
        teacher = listed.name
        if listed.id == pupil:
            raise Refusal(Cause.OWN_TEACHER, name=teacher)
        if ability.id not in listed.abilities:
            draft.forbid(Rule.TEACHER_LACKS_ABILITY, name=teacher, ability=ability.name)
    if turni < TRAINING_TURNI:
        draft.forbid(Rule.TRAINING_TOO_SHORT, turni=turni, least=TRAINING_TURNI)
    pay = training_pay(draft, pupil)
    before = _book(draft, pupil, pay, PeSource.TRAINING, f"{ability.name} ({teacher})", day)
    training = draft.put(Training(new_id(), pupil, ability.id, teacher, turni, day or draft.now.date()))
    messages = (from_log,) if from_log else ()
    draft.edit(PeEntry, draft.ledger(pupil)[-1].id, messages=messages, training=training.id)
    draft.tell(Trained(draft.who(pupil), teacher, ability.name, turni, pay, before))


def shortfall(campaign: Campaign, character: str, ability: Ability) -> Shortfall:
    trained = any((each.pupil, each.ability) == (character, ability.id) for each in campaign.all(Training))
    pay = training_pay(campaign, character)
    return abilities.shortfall(ability.cost_pe, campaign.balance(character), trained=trained, intuizione=pay)


def _own(draft: Draft, character: str, ability: Ability) -> None:
    owner = draft.get(Character, character)
    if ability.id in owner.abilities:
        raise Refusal(Cause.ALREADY_OWNED, name=owner.name, ability=ability.name)
    draft.edit(Character, character, abilities=(*owner.abilities, ability.id))


def buy_ability(draft: Draft, character: str, id: str) -> None:
    ability = draft.get(Ability, id)
    name = draft.who(character).name
    missing = shortfall(draft, character, ability)
    if missing.pe:
        draft.forbid(
            Rule.NOT_ENOUGH_PE,
            name=name,
            ability=ability.name,
            cost=ability.cost_pe,
            balance=draft.balance(character),
        )
    if missing.untrained:
        draft.forbid(Rule.NOT_TRAINED, name=name, ability=ability.name)
    _own(draft, character, ability)
    enter_pe(draft, character, -ability.cost_pe, PeSource.PURCHASE, ability.name)


def give_ability(draft: Draft, character: str, id: str) -> None:
    """Give an ability that the character had before it was entered here, with no PE and no training."""
    ability = draft.get(Ability, id)
    _own(draft, character, ability)
    draft.report(What.ABILITY_GIVEN, [character], ability.name, headline=True)


def take_ability(draft: Draft, character: str, id: str) -> None:
    draft.edit(Character, character, abilities=without(draft.get(Character, character).abilities, id))
    draft.report(What.ABILITY_TAKEN, [character], draft.get(Ability, id).name)
