"""Who faces whom. A line-up holds all that a forecast needs, so it can be handed to another thread."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from fato_desk.campaign.model import requests
from fato_desk.campaign.model.conduct import Aim, Allegiance, Conduct
from fato_desk.campaign.model.quest_records import Quest, Scene
from fato_desk.campaign.model.setups import STAYING_UP
from fato_desk.campaign.model.state import Campaign
from fato_desk.campaign.quests import exits, prep
from fato_desk.campaign.quests.expected_party import ExpectedParty
from fato_desk.campaign.rolls import last_moves
from fato_desk.campaign.table import scene_figures, sides
from fato_desk.forecast import tactics
from fato_desk.forecast.route import Route
from fato_desk.forecast.tactics import Tactic, weapon_for
from fato_desk.rules.character import Character
from fato_desk.rules.house import HouseRules
from fato_desk.rules.melee import Action
from fato_desk.rules.refusal import Cause, Refusal
from fato_desk.rules.sheet import Sheet

MOST_COMBATANTS = 60
USUAL = Conduct(Aim.PAIRED, Aim.PAIRED)
PLAIN = Conduct(Aim.FIRST, Aim.RANDOM, actions=())  # what the command line assumes
THIS_TURNO = "now"  # what an effect's `counted_in` says here, if the next end of a turn is not to count


class Combatant(Struct, frozen=True):
    sheet: Sheet
    tactic: Tactic = Tactic()  # its habit


class Draw(Struct, frozen=True):
    """In each run so many come, from among those places in the party."""

    count: int
    among: tuple[int, ...]

    @classmethod
    def of(cls, count: int, size: int) -> "Draw | None":
        return cls(count, tuple(range(size))) if 0 < count < size else None


class InProgress(Struct, frozen=True):
    """This is the state of a turno that has already begun."""

    seats: tuple[str, ...]
    to_act: tuple[str, ...]
    have_attacked: frozenset[str]
    must_stay_up: frozenset[str]
    opponents: tuple[tuple[str, str], ...]


class Lineup(Struct, frozen=True):
    """In a line-up the copies of one PNG share its id, except at the table."""

    party: tuple[Combatant, ...]  # all who may come
    foes: tuple[Combatant, ...]
    conduct: Conduct = Conduct()
    catalogue: tuple[Action, ...] = ()
    usual: Conduct = USUAL  # for whatever the Fato has not fixed
    draw: Draw | None = None
    allies: int = 0  # the last of the party, who are never drawn and do not walk the quest
    approach: Route | None = None  # the way there, with whose wounds the PGs arrive
    in_progress: InProgress | None = None
    witnesses: tuple[str, ...] = ()  # the names of those who look on, for want of a damage

    @property
    def everyone(self) -> tuple[Combatant, ...]:
        return self.party + self.foes

    @property
    def house(self) -> HouseRules:
        return self.everyone[0].sheet.house

    @property
    def pgs(self) -> int:
        return len(self.party) - self.allies

    @property
    def party_size(self) -> int:
        return self.draw.count + self.allies if self.draw else len(self.party)

    @property
    def useful_actions(self) -> list[str]:
        """Return the ids of the actions that leave something behind for a later roll."""
        return [each.id for each in self.catalogue if each.split(None)[1]]

    @property
    def assumed(self) -> Conduct:
        return self.conduct.over(self.usual)

    @property
    def party_as_told(self) -> tuple[Combatant, ...]:
        conduct = self.assumed
        return tuple(
            Combatant(each.sheet, tactics.as_told(each.sheet.id, each.tactic, conduct, self.catalogue))
            for each in self.party
        )

    @property
    def leader(self) -> int | None:
        """Return the place of the foes' leader among them."""
        wanted = self.conduct.leader
        places = enumerate(each.sheet.character for each in self.foes)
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
    require_few_enough(lineup.party_size + len(lineup.foes))
    require_armed(lineup.everyone)


def party_with(campaign: Campaign, sheets: Iterable[Sheet]) -> tuple[Combatant, ...]:
    return tuple(Combatant(sheet, tactics.usual(campaign)) for sheet in sheets)


def catalogue_of(campaign: Campaign) -> tuple[Action, ...]:
    return tuple(campaign.by_name(Action))


def in_scene(campaign: Campaign, scene: Scene, party: ExpectedParty, *, current: bool) -> Lineup:
    """The quest's party comes first, and then the PNGs on its side."""
    pngs: dict[Allegiance, list[Sheet]] = {each: [] for each in Allegiance}
    for png, cast in prep.cast_of(campaign, scene):
        as_it_comes = png if current and not cast.copies else replace(png, state=png.state.rested())
        pngs[cast.allegiance] += [campaign.sheet_of(as_it_comes)] * (cast.copies or 1)
    return Lineup(
        party_with(campaign, (*party.sheets, *pngs[Allegiance.PARTY])),
        tuple(map(Combatant, pngs[Allegiance.FOE])),
        scene.conduct,
        catalogue_of(campaign),
        draw=Draw.of(party.size, len(party.sheets)),
        allies=len(pngs[Allegiance.PARTY]),
        witnesses=tuple(each.name for each in prep.witnesses(campaign, scene)),
    )


def along_the_quest(campaign: Campaign, scene: Scene, *, current: bool) -> Lineup:
    """The party comes to the scene's fight as the way there leaves it."""
    route = Route(campaign, campaign.get(Quest, scene.quest), current=current, up_to=scene.id)
    fight = in_scene(campaign, scene, route.party, current=current)
    return replace(fight, approach=route) if route.is_eventful else fight


def fights_on(route: Route) -> dict[str, Lineup]:
    """Return them by scene. The one that the route leads up to is not among them."""
    return {
        each.id: in_scene(route.campaign, each, route.party, current=route.current)
        for each in route.scenes
        if each.id != route.up_to and not each.fight_damage and exits.has_fight(route.campaign, each)
    }


def unarmed_on(route: Route | None, *others: Lineup) -> list[Character]:
    fights = (*others, *(fights_on(route).values() if route else ()))
    return unarmed(each for fight in fights for each in fight.everyone)


def _as_seated(campaign: Campaign, character: Character, otherwise: Tactic) -> Combatant:
    giocata = campaign.require_live()
    spared = None if character.id in giocata.acted else giocata.turno_key
    effects = tuple(
        replace(each, counted_in=THIS_TURNO if spared and each.counted_in == spared else None)
        for each in character.state.effects
    )
    seated = replace(
        scene_figures.at_table(campaign, character), state=replace(character.state, effects=effects)
    )
    return Combatant(campaign.sheet_of(seated), tactics.as_last_fought(campaign, character.id, otherwise))


def at_table(campaign: Campaign) -> Lineup:
    giocata = campaign.require_live()
    party, foes = (
        tuple(_as_seated(campaign, each, habit) for each in sides.seated(campaign, side))
        for side, habit in ((Allegiance.PARTY, tactics.usual(campaign)), (Allegiance.FOE, Tactic()))
    )
    fighting = [each.sheet.id for each in party + foes]
    if any((each.target or each.attacker) in fighting for each in campaign.owed_blows()):
        raise Refusal(Cause.BLOW_OWED)
    waiting = sorted(giocata.still_to_act, key=lambda each: each != giocata.current)
    pairs = ((each, last_moves.opponent_of(campaign, each)) for each in fighting)
    in_progress = InProgress(
        tuple(each for each in giocata.seats if each in fighting),
        tuple(each for each in waiting if each in fighting),
        frozenset(each for each in fighting if campaign.last_moves(each).attacked_in == giocata.turno),
        frozenset(each for each in fighting if requests.awaited(campaign, each, STAYING_UP)),
        tuple((one, other) for one, other in pairs if other and other in fighting),
    )
    return Lineup(party, foes, giocata.conduct, catalogue_of(campaign), in_progress=in_progress)
