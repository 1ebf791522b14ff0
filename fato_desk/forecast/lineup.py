"""Who faces whom. A line-up holds all that a forecast needs, so it can be handed to another thread."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from fato_desk.campaign.model import requests
from fato_desk.campaign.model.conduct import Allegiance, Conduct
from fato_desk.campaign.model.quest_records import Quest, Scene
from fato_desk.campaign.model.setups import STAYING_UP
from fato_desk.campaign.model.state import Campaign
from fato_desk.campaign.quests import exits, playing, prep
from fato_desk.campaign.rolls import last_moves
from fato_desk.campaign.table import sides
from fato_desk.forecast.tactics import Tactic, Tactics, as_last_fought, tactic_of, weapon_for
from fato_desk.rules.character import Character
from fato_desk.rules.refusal import Cause, Refusal
from fato_desk.rules.sheet import Sheet

MOST_COMBATANTS = 60
THIS_TURNO = "now"  # what an effect's `counted_in` says here, if the next end of a turn is not to count


class Combatant(Struct, frozen=True):
    sheet: Sheet
    tactic: Tactic = Tactic()
    opponent: str | None = None


class InProgress(Struct, frozen=True):
    """This is the state of a turno that has already begun."""

    seats: tuple[str, ...]
    to_act: tuple[str, ...]
    have_attacked: frozenset[str]
    must_stay_up: frozenset[str]


class Lineup(Struct, frozen=True):
    """In a line-up the copies of one PNG share its id, except at the table."""

    party: tuple[Combatant, ...]
    foes: tuple[Combatant, ...]
    conduct: Conduct = Conduct()
    in_progress: InProgress | None = None

    @property
    def everyone(self) -> tuple[Combatant, ...]:
        return self.party + self.foes

    @property
    def leader(self) -> int | None:
        """Return the place of the foes' leader among all the combatants."""
        wanted = self.conduct.leader
        places = enumerate((each.sheet.character for each in self.foes), len(self.party))
        return next((place for place, foe in places if wanted and wanted in (foe.id, foe.copy_of)), None)


class Squad(NamedTuple):
    """A squad is all the copies of one foe."""

    sheet: Sheet
    copies: int


def squads_of(lineup: Lineup) -> list[Squad]:
    sheets = {each.sheet.id: each.sheet for each in lineup.foes}
    return [Squad(sheet, sum(each.sheet.id == id for each in lineup.foes)) for id, sheet in sheets.items()]


def with_squads(lineup: Lineup, squads: Iterable[Squad]) -> Lineup:
    return replace(
        lineup, foes=tuple(Combatant(squad.sheet) for squad in squads for _copy in range(squad.copies))
    )


def names_of(side: Sequence[Combatant]) -> list[str]:
    """Return the side's names, with the copies numbered."""
    names = [each.sheet.name for each in side]
    return [
        name if names.count(name) == 1 else f"{name} {names[: place + 1].count(name)}"
        for place, name in enumerate(names)
    ]


def unarmed(combatants: Iterable[Combatant]) -> list[Character]:
    """Return those who may come to strike and have no weapon. A PNG's copies count once."""
    found = {
        each.sheet.character.copy_of or each.sheet.id: each.sheet.character
        for each in combatants
        if not weapon_for(each.sheet.character, each.tactic)
        and (each.sheet.health.can_act or any(effect.each_turn for effect in each.sheet.effects))
    }
    return list(found.values())


def require_few_enough(count: int) -> None:
    if count > MOST_COMBATANTS:
        raise Refusal(Cause.TOO_MANY_COMBATANTS, limit=MOST_COMBATANTS, count=count)


def require_armed(combatants: Iterable[Combatant]) -> None:
    if missing := unarmed(combatants):
        raise Refusal(Cause.NO_DAMAGE, names=", ".join(each.name for each in missing))


def require_complete(lineup: Lineup) -> None:
    if not lineup.party or not lineup.foes:
        raise Refusal(Cause.NO_FOES if lineup.party else Cause.NO_PARTY)
    require_few_enough(len(lineup.everyone))
    require_armed(lineup.everyone)


def party_with(campaign: Campaign, sheets: Iterable[Sheet], tactics: Tactics) -> tuple[Combatant, ...]:
    return tuple(Combatant(sheet, tactic_of(campaign, sheet.id, tactics)) for sheet in sheets)


def party_of_quest(
    campaign: Campaign, quest: Quest, tactics: Tactics, *, current: bool
) -> tuple[Combatant, ...]:
    sheets = playing.sheets_of(campaign, playing.party_of(campaign, quest), current=current)
    return party_with(campaign, sheets, tactics)


def in_scene(campaign: Campaign, scene: Scene, tactics: Tactics, *, current: bool) -> Lineup:
    """The quest's party comes first, and then the PNGs on its side."""
    pngs: dict[Allegiance, list[Sheet]] = {each: [] for each in Allegiance}
    for png, cast in prep.cast_of(campaign, scene):
        sheets = playing.sheets_of(campaign, [png.id], current=current and not cast.copies)
        pngs[cast.allegiance] += sheets * (cast.copies or 1)
    party = party_of_quest(campaign, campaign.get(Quest, scene.quest), tactics, current=current)
    allies = party_with(campaign, pngs[Allegiance.PARTY], tactics)
    return Lineup(party + allies, tuple(map(Combatant, pngs[Allegiance.FOE])), scene.conduct)


def in_quest(campaign: Campaign, quest: Quest, tactics: Tactics, *, current: bool) -> dict[str, Lineup]:
    """Return, by scene, the fights that a walk through the quest may play."""
    return {
        scene.id: in_scene(campaign, scene, tactics, current=current)
        for scene in exits.reachable(campaign, quest)
        if exits.has_fight(campaign, scene) and not scene.fight_damage
    }


def _as_seated(campaign: Campaign, character: Character, tactic: Tactic) -> Combatant:
    giocata = campaign.require_live()
    spared = None if character.id in giocata.acted else giocata.turno_key
    effects = tuple(
        replace(each, counted_in=THIS_TURNO if spared and each.counted_in == spared else None)
        for each in character.state.effects
    )
    sheet = campaign.sheet_of(replace(character, state=replace(character.state, effects=effects)))
    opponent = last_moves.opponent_of(campaign, character.id) if giocata.conduct.keeps_opponents else None
    return Combatant(sheet, tactic, opponent)


def at_table(campaign: Campaign, tactics: Tactics) -> Lineup:
    giocata = campaign.require_live()
    party = tuple(
        _as_seated(campaign, each, tactic_of(campaign, each.id, tactics))
        for each in sides.seated(campaign, Allegiance.PARTY)
    )
    foes = tuple(
        _as_seated(campaign, each, as_last_fought(campaign, each.id, Tactic()))
        for each in sides.seated(campaign, Allegiance.FOE)
    )
    fighting = {each.sheet.id for each in party + foes}
    if any((each.target or each.attacker) in fighting for each in campaign.owed_blows()):
        raise Refusal(Cause.BLOW_OWED)
    waiting = sorted(giocata.still_to_act, key=lambda each: each != giocata.current)
    in_progress = InProgress(
        tuple(each for each in giocata.seats if each in fighting),
        tuple(each for each in waiting if each in fighting),
        frozenset(each for each in fighting if campaign.last_moves(each).attacked_in == giocata.turno),
        frozenset(each for each in fighting if requests.awaited(campaign, each, STAYING_UP)),
    )
    return Lineup(party, foes, giocata.conduct, in_progress)
