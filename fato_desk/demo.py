"""The demo campaign, built through ordinary operations. Whatever the game does not give is an example."""

from collections.abc import Callable
from contextlib import closing
from datetime import date, datetime, timedelta
from pathlib import Path
from typing import Concatenate, ParamSpec

from msgspec.structs import replace

from fato_desk.campaign.model.conduct import Conduct
from fato_desk.campaign.model.draft import Draft
from fato_desk.campaign.model.quest_records import (
    Cast,
    Ending,
    Exit,
    Prepared,
    PreparedOutcome,
    Quest,
    Scene,
    Trigger,
    When,
)
from fato_desk.campaign.model.setups import CheckSetup, MeleeSetup
from fato_desk.campaign.model.story_records import Faction, Place, Trama
from fato_desk.campaign.quests import clues, playing, prep
from fato_desk.campaign.rolls import rolling
from fato_desk.campaign.roster import belongings, catalogue, characters, effects, experience, vitals
from fato_desk.campaign.story import memos, posts, world
from fato_desk.campaign.table import giocate, seating, turns
from fato_desk.exchange.chat import chat_log, table_paste
from fato_desk.rules.abilities import Ability, Origine, PeSource
from fato_desk.rules.character import Character, Gender, Role
from fato_desk.rules.characteristics import Characteristic, Scope, Scores, Task
from fato_desk.rules.check import Degree
from fato_desk.rules.effects import Duration, Effect, EffectKind
from fato_desk.rules.gauges import Gauge
from fato_desk.rules.items import MONEY, money
from fato_desk.rules.melee import Action, ActionKind, Move
from fato_desk.store import file
from fato_desk.wording import esito, item_lines
from fato_desk.wording.journal import search_words
from fato_desk.wording.language import _

P = ParamSpec("P")
OPENING_CHECK = CheckSetup(Characteristic.DESTREZZA, cd=-2)


_DAYS_SINCE = 7
_GEAR = {
    "dorrek": "Spada 1d6+2, Pugnale 1d4 (arma leggera), Cotta 2 (torso, braccia), 12 monete",
    "ilvara": "Arco 1d6+1 (30 m), Coltello 1d4, 2 Tonico (Des +1, 3 turni)",
    "teodrin": "Lancia 1d6, Pozione (cura 1d6), 3 Torcia",
    "brigante": "Mazza 1d6, Corpetto 1 (torso), 7 monete",
}


class _Script:
    def __init__(self, opened: file.CampaignFile) -> None:
        self.campaign = opened.campaign
        self._file = opened
        self.wind_back(timedelta(_DAYS_SINCE, minutes=120))

    def __call__(
        self, operation: Callable[Concatenate[Draft, P], None], *args: P.args, **kwargs: P.kwargs
    ) -> None:
        self._clock += timedelta(minutes=1)
        draft = Draft(self.campaign, lambda sides: sides, self._clock)  # the same evening every time
        operation(draft, *args, **kwargs)
        self._file.commit(draft.step())

    def wind_back(self, ago: timedelta) -> None:
        self._clock = datetime.now().astimezone() - ago


def _example(name: str) -> str:
    return _("{name} (example)", name=name)


def _catalogue(do: _Script) -> None:
    invented = _("An example: its figures are invented, not the game's.")
    climbing = Scope(tasks=(Task.CLIMBING,))
    texts = {
        Degree.CRITICAL_SUCCESS: _("Nothing escapes that gaze."),
        Degree.FULL_SUCCESS: _("Sees how many they are, and their weapons."),
        Degree.MODERATE_SUCCESS: _("Sees that something moves."),
    }
    for entry in (
        Ability("scalatore", _example("Scalatore"), invented, 10, bonus=2, scope=climbing),
        Ability("scherma", _example("Scherma"), invented, 20, maestria=1),
        Ability("tempra", _example("Tempra"), invented, 25, vitalita=3, mobilita=2),
        Ability(
            "falco",
            _example("Occhio di falco"),
            invented,
            15,
            True,
            Characteristic.MIRA,
            2,
            uses=1,
            texts=texts,
        ),
        Ability(
            "sonda", _example("Sonda mentale"), invented, 30, True, Characteristic.INTUIZIONE, cost_energia=3
        ),
        Origine("monti", _example("Gente dei monti"), Scores(resistenza=1), ("scalatore",)),
        Action("fendente", _example("Fendente"), ActionKind.OFFENSIVA, 2, attack_dice=2),
        Action("muro", _example("Muro di lame"), ActionKind.DIFENSIVA, 3, parry_dice=3),
        Effect(
            "tonico",
            _example("Tonico"),
            EffectKind.POTION,
            Scores(destrezza=1),
            duration=Duration.TURNI,
            turni=3,
        ),
        Effect("sangue", _example("Sanguinamento"), EffectKind.WOUND, vitalita_per_turn="-1"),
        Effect("ferita", _example("Ferita al braccio"), EffectKind.WOUND, Scores(forza=-1)),
        Effect(
            "corda",
            _example("Corda"),
            EffectKind.EQUIPMENT,
            bonus=2,
            scope=climbing,
            duration=Duration.GIOCATA,
        ),
    ):
        do(catalogue.save_entry, entry)


def _cast(do: _Script) -> None:
    for character in (
        Character(
            "dorrek", "Dorrek", scores=Scores(8, 5, 7, 4, 5, 4), origine="monti", abilities=("scherma",)
        ),
        Character("ilvara", "Ilvara", scores=Scores(4, 6, 6, 9, 6, 5), abilities=("falco",)),
        Character(
            "maelis",
            "Maelis",
            scores=Scores(3, 6, 4, 5, 7, 9),
            damage="1d4",
            psionico=True,
            abilities=("sonda",),
        ),
        Character("teodrin", "Teodrin", scores=Scores(6, 8, 5, 5, 6, 5)),
        Character("brigante", "Brigante", Role.PNG, scores=Scores(6, 5, 4, 5, 4, 3), tags=_("bandits")),
        Character(
            "capo",
            "Capobanda",
            Role.PNG,
            scores=Scores(8, 6, 8, 5, 5, 6),
            damage="1d6+2",
            tags=_("bandits"),
            factions=("banda",),
            need_to_hit=3,
        ),
        Character(
            "lupo",
            "Lupo",
            Role.PNG,
            scores=Scores(5, 7, 3, 5, 9, 2),
            damage="1d4+1",
            tags=_("beasts"),
            vitalita=9,
        ),
    ):
        gender = Gender.FEMININE if character.id in ("ilvara", "maelis") else Gender.MASCULINE
        do(
            characters.create,
            replace(character, gender=gender),
            _("An example: its figures are invented, not the game's."),
        )
    for owner, gear in _GEAR.items():
        items = item_lines.parse_many(gear)
        do(
            belongings.give,
            [owner],
            [each if each.id == MONEY else replace(each, name=_example(each.name)) for each in items],
        )
    do(experience.set_balance, "ilvara", 3)
    do(experience.enter_pe, "ilvara", 4, PeSource.QUEST, _example(_("The abandoned mill")))
    do(experience.record_training, "ilvara", "Dorrek", _example("Scalatore"), 6)


def _scenes() -> list[tuple[Scene, str, str]]:
    """Each with its text for the players, and its notes."""
    choices = (
        Exit("up", to="rupe", label=_("Over the cliff")),
        Exit("along", to="strada", label=_("By the road")),
    )
    slips_by = (
        Exit("unseen", Trigger.PASSED, "sneak", "tana"),
        Exit("seen", Trigger.FAILED, "sneak", "agguato"),
    )
    climbs = Exit("top", Trigger.PASSED, "climb", "tana"), Exit("noise", Trigger.FAILED, "climb", "agguato")
    fights = Exit("won", Trigger.WON, to="tana"), Exit("lost", Trigger.LOST)
    loot = tuple(item_lines.parse_many("30 monete, 2 Pozione (cura 1d6)"))
    den = Cast("lupo", 2), Cast("capo", 0, hidden=True)
    return [
        (
            Scene("guado", _("The ford"), "passo", exits=choices, place="tarn"),
            _("The river runs high. Beyond it the road bends round a black cliff."),
            _("The bandits watch the road, but not the cliff."),
        ),
        (
            Scene("rupe", _("The cliff"), "passo", exits=climbs),
            _("The path ends against a wall of black rock."),
            _("Thirty metres of wet rock. A rope helps."),
        ),
        (
            Scene("strada", _("The road"), "passo", exits=slips_by),
            _("Smoke rises from behind the bend, and someone laughs."),
            "",
        ),
        (
            Scene(
                "agguato",
                _("The ambush"),
                "passo",
                (Cast("brigante", 3),),
                exits=fights,
                loot=loot,
                healing="1d4",
            ),
            _("A whistle, and shapes rise from the bracken on both sides."),
            _("They want a toll, not blood. They answer to the Capobanda."),
        ),
        (
            Scene("tana", _("The den"), "passo", den, conduct=Conduct(leader="capo"), ending=Ending.THROUGH),
            _("Bones crack under your boots. Two pairs of eyes open in the dark."),
            _("The chief shows himself only when a wolf falls."),
        ),
    ]


def _checks() -> list[Prepared]:
    def outcomes(success: str, failure: str, damage: str = "") -> dict[When, PreparedOutcome]:
        return {When.SUCCESS: PreparedOutcome(success), When.FAILURE: PreparedOutcome(failure, damage)}

    warned = {
        When.GROUP_SUCCESS: PreparedOutcome(_("A blade glints in the bracken: there is time to draw.")),
        When.GROUP_FAILURE: PreparedOutcome(_("They are on you before you can turn."), foes_first=True),
    }
    crossing = outcomes(_("The far bank, at last."), _("The current throws you on the rocks."), "1d4")
    climbing = outcomes(_("The last hold bears the weight."), _("A hold breaks away."), "1d6")
    sneaking = outcomes(_("Not a sound."), _("A twig snaps."))
    return [
        Prepared("swim", _("Cross the current"), "guado", cd=1, task=Task.SWIMMING, outcomes=crossing),
        Prepared("climb", _("Climb the wall"), "rupe", cd=-1, task=Task.CLIMBING, outcomes=climbing),
        Prepared("sneak", _("Slip past the camp"), "strada", task=Task.SNEAKING, outcomes=sneaking),
        Prepared(
            "spot", _("Spot the ambush"), "agguato", cd=-3, task=Task.LISTENING, least=1, outcomes=warned
        ),
    ]


def _quest(do: _Script) -> None:
    do(
        prep.add,
        quest := Quest("passo", _example(_("The wolves' pass")), reward=5, prize=(money(80),), trama="sale"),
    )
    do(
        prep.write,
        quest,
        "premise",
        _("No cart has crossed the pass since autumn. The guild pays to know why."),
    )
    do(
        prep.write,
        quest,
        "secrets",
        _("The wolves are trained, and the merchant who hired the party trains them."),
    )
    for scene, text, notes in _scenes():
        do(prep.add, scene)
        do(prep.write, scene, "text", text)
        do(prep.write, scene, "notes", notes)
    for check in _checks():
        do(prep.add, check)
    do(clues.write_in_scene, "guado", None, _("The wolves' tracks run beside a man's"))
    do(clues.write_in_outcome, "sneak", When.SUCCESS, _("The bandits are paid in the guild's coin"))


def _trama(do: _Script) -> None:
    """Its first evening was played some days before the one that is under way."""
    trama = Trama("sale", _example(_("The salt of Varrow")), date.today() - timedelta(_DAYS_SINCE))
    places = Place("varrow", "Varrow"), Place("cervo", _("The Stag Inn")), Place("tarn", _("Tarn Ford"))
    for topic in (trama, *places, Faction("gilda", _("Salt Guild")), Faction("banda", _("Band of the Pass"))):
        do(world.add, topic)
    secret = _("The Capobanda cuts the Salt Guild's salt to ruin Donna Berta. In Varrow he is the merchant.")
    do(world.edit, "sale", "text", secret)
    do(
        characters.create,
        Character("berta", "Donna Berta", Role.PNG, gender=Gender.FEMININE, factions=("gilda",)),
    )
    do(giocate.start, _example(_("Supper at the Stag")), ["dorrek", "ilvara", "maelis", "berta"])
    do(lambda draft: giocate.edit(draft, draft.require_live().id, trama="sale", place="cervo"))
    do(seating.join, ["capo"], cover=_("The merchant"))
    do(memos.add, _("The salt is poisoned"), known_to=["dorrek", "ilvara", "maelis"], is_clue=True)
    do(memos.add, _("Berta keeps two ledgers"), known_to=["ilvara"], is_clue=True)
    do(memos.add, _("The Salt Guild finds the second ledger"), is_thread=True, clock=6, ticks=3)
    do(memos.add, _("Answer Maelis about the antidote"), is_thread=True, due=date.today() + timedelta(1))
    do(giocate.close, dict.fromkeys(["dorrek", "ilvara", "maelis"], giocate.Reward(2, "")))


def _paste_the_chat(draft: Draft) -> None:
    lines = (
        (4, "Dorrek", _("[Bank] Lunges at the second bandit before he can turn. «Last chance to leave.»")),
        (
            2,
            "Ilvara",
            _("[Reeds] Draws her bow on the merchant, without leaving the reeds. She waits for a sign."),
        ),
        (1, "Teodrin", "lancia 1d10: Risultato 3"),
    )
    chat = "\n".join(f"{draft.now - timedelta(minutes=ago):%H:%M} {name} {text}" for ago, name, text in lines)
    table_paste.take(draft, chat_log.read_text(chat, ""), ())


def _fight(do: _Script) -> None:
    def hurt(character: str, amount: int, gauge: Gauge = Gauge.VITALITA) -> None:
        do(vitals.change_gauge, [character], gauge, str(amount))

    def post(prose: str) -> None:
        do(posts.post, (written := esito.compose(prose, ())).text, written.story)

    do.wind_back(timedelta(minutes=40))  # more than there are steps
    do(giocate.start, _example(_("Ambush at the ford")), ["dorrek", "ilvara", "maelis", "teodrin"])
    do(playing.play, "guado")

    do(seating.add_copies, "brigante", 2)
    do(seating.add_copies, "brigante", 1, hidden=True)
    first, second = do.campaign.at_table()[4:6]
    do(seating.join, ["capo"])
    post(_("Two shapes rise from the reeds. «The toll is all that you carry» says the taller."))
    do(seating.move, [first], 2)
    do(seating.move, [second], 4)
    do(giocate.start_scontro)
    hurt("dorrek", 9)
    do(effects.give_effect, ["dorrek"], do.campaign.get(Effect, "ferita"))
    for character, pm in (("dorrek", 8), ("ilvara", 4), (first, 17), (second, 8), ("teodrin", 2)):
        hurt(character, pm, Gauge.MOBILITA)
    hurt(first, 8)
    hurt(second, 10)
    do(turns.end_turno)
    do(rolling.roll, ["dorrek"], MeleeSetup(Move.PARRY, first, 2), [9, 3, 7, 1, 5])
    do(rolling.roll, ["maelis"], CheckSetup(Characteristic.INTUIZIONE, ability="sonda"), [6])
    hurt("ilvara", 4)
    do(effects.give_effect, ["ilvara"], do.campaign.get(Effect, "tonico"))
    hurt(first, 2, Gauge.MOBILITA)
    post(_("Steel rings over the water. On the bank the merchant watches, and does not reach for his purse."))
    do(turns.end_turno)
    smell = CheckSetup(
        Characteristic.PERCEZIONE, task=Task.SMELLING, purpose=_("the merchant's wine"), secret=True
    )
    do(rolling.roll, ["maelis"], smell, [8])
    poison = Effect("veleno", _example(_("Poison")), modifiers=Scores(resistenza=-1), secret=True)
    do(effects.give_effect, ["maelis"], poison)
    do(memos.add, _("The merchant has recognised Ilvara's ring"), is_thread=True)
    do(rolling.roll, ["dorrek"], MeleeSetup(Move.ATTACK, second, 2, ("affondo",)), [8, 2, 7, 10, 4, 1])

    do(
        rolling.request,
        ["teodrin"],
        CheckSetup(Characteristic.MIRA, cd=-1, task=Task.OBSERVING),
        for_esito=True,
    )
    do(turns.next_turn)
    prose = _("Dorrek's blade finds a gap, and the bandit falls in the shallows. <Enough!> cries the other.")
    do(posts.write, posts.draft_id(do.campaign), prose)
    do(_paste_the_chat)
    do(rolling.roll, ["ilvara"], OPENING_CHECK, [3])


def build(path: Path) -> None:
    file.create(path)
    with closing(file.CampaignFile(path, search_words)) as opened:
        opened.stop_syncing()
        do = _Script(opened)
        _catalogue(do)
        _cast(do)
        _trama(do)
        _quest(do)
        _fight(do)
