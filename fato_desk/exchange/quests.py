"""A quest or a scene as a file for another Fato, with the PNGs and abilities that it needs."""

from collections.abc import Mapping, Sequence

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from fato_desk import formats
from fato_desk.campaign.model.conduct import Conduct
from fato_desk.campaign.model.draft import Draft
from fato_desk.campaign.model.events import What
from fato_desk.campaign.model.quest_records import Prepared, Quest, Scene, Takers, Trigger
from fato_desk.campaign.model.records import new_id
from fato_desk.campaign.model.state import Campaign
from fato_desk.campaign.model.story_records import Cover, Memo, Place
from fato_desk.campaign.model.validation import checked_character, checked_effect, checked_entry, free_name
from fato_desk.campaign.quests import clues, prep
from fato_desk.campaign.secrets import disguises
from fato_desk.campaign.story import world
from fato_desk.exchange.files import to_text
from fato_desk.formats.decoding import UNREADABLE, refusal_for, require_known_format
from fato_desk.formats.upgrades import upgrade_record
from fato_desk.rules.abilities import Ability
from fato_desk.rules.character import Character, Role, State
from fato_desk.rules.items import Item
from fato_desk.rules.names import clean_name, fold
from fato_desk.rules.refusal import Cause, require_range
from fato_desk.wording.language import _

SUFFIX = ".fatoquest"

MOST_PARTS = 2000
_KINDS_BY_KEY = {"scene": "scene", "checks": "prepared", "sheet": "character", "abilities": "ability"}


class _Header(Struct):
    fato_desk_quest: int


class SceneFile(Struct, forbid_unknown_fields=True):
    scene: Scene  # its `place` holds a name, not an id
    notes: str = ""
    text: str = ""
    checks: list[Prepared] = []  # their `named` holds names, not ids


class PngFile(Struct, forbid_unknown_fields=True):
    sheet: Character
    notes: str = ""
    cover: str = ""


class QuestFile(_Header, forbid_unknown_fields=True):
    name: str
    whole: bool  # or one scene of it
    scenes: list[SceneFile]
    reward: int = 0
    pngs: list[PngFile] = []
    abilities: list[Ability] = []
    premise: str = ""
    secrets: str = ""
    prize: tuple[Item, ...] = ()
    party: list[str] = []  # the names of those who may come
    drawn: int = 0
    clues: dict[str, str] = {}  # their texts, by id


def _template(png: Character) -> Character:
    innate = tuple(replace(each, id="", giocata=None, counted_in=None) for each in png.state.rested().effects)
    return replace(
        png,
        role=Role.PNG,
        player="",
        origine=None,
        archived=False,
        copy_in=None,
        copy_of=None,
        factions=(),
        state=State(effects=innate),
    )


def _with_characters(conduct: Conduct, others: Mapping[str, str]) -> Conduct:
    """In a file each one's own tactic goes by its name. Any that is not among `others` is dropped."""
    own = (
        replace(each, character=others[each.character]) for each in conduct.own if each.character in others
    )
    return replace(conduct, own=tuple(own))


def export(campaign: Campaign, part: Quest | Scene) -> bytes:
    scenes = prep.scenes_of(campaign, part) if isinstance(part, Quest) else [part]
    pngs = {
        png.id: campaign.get(Character, png.id)
        for scene in scenes
        for png, _cast in prep.cast_of(campaign, scene)
    }
    files, names = [], {each.id: each.name for each in campaign.roster()}
    for scene in scenes:
        checks = [
            replace(check, named=tuple(each.name for each in campaign.existing(Character, check.named)))
            for check in prep.checks_of(campaign, scene)
        ]
        notes, text = (prep.text_of(campaign, scene, which) for which in prep.TEXTS)
        cast = tuple(each for each in scene.cast if each.png in pngs)
        exits = tuple(each for each in scene.exits if isinstance(part, Quest) or each.to in (None, scene.id))
        place = campaign.find(Place, scene.place)
        files.append(
            SceneFile(
                replace(
                    scene,
                    cast=cast,
                    exits=exits,
                    place=place.name if place else None,
                    conduct=_with_characters(scene.conduct, names),
                ),
                notes,
                text,
                checks,
            )
        )
    needed = [ability for png in pngs.values() for ability in png.abilities]
    needed += [check.ability for file in files for check in file.checks if check.ability]
    document = QuestFile(
        formats.FORMAT,
        part.name,
        isinstance(part, Quest),
        files,
        part.reward if isinstance(part, Quest) else 0,
        [
            PngFile(_template(png), campaign.note(png.id), disguises.lasting_cover(campaign, png))
            for png in pngs.values()
        ],
        campaign.existing(Ability, dict.fromkeys(needed)),
    )
    needed_clues = campaign.existing(Memo, (each.clue or "" for file in files for each in file.scene.exits))
    given_clues = (each for scene in scenes for each in prep.clues_in(campaign, scene))
    document.clues = {each.id: each.text for each in (*given_clues, *needed_clues)}
    if isinstance(part, Quest):
        document.premise, document.secrets = (prep.text_of(campaign, part, each) for each in prep.QUEST_TEXTS)
        document.prize, document.drawn = part.prize, part.drawn
        document.party = [names[each] for each in part.party if each in names]
    return msgspec.json.format(msgspec.json.encode(document))


def _upgraded(part: object, version: int, kind: str = "") -> object:
    """Return the file's JSON with each record in it upgraded."""
    if isinstance(part, list):
        return [_upgraded(each, version, kind) for each in part]
    if not isinstance(part, dict):
        return part
    if kind:
        return upgrade_record(kind, part, version)
    return {key: _upgraded(value, version, _KINDS_BY_KEY.get(key, "")) for key, value in part.items()}


def _ids_in(document: QuestFile) -> list[str]:
    return [id for file in document.scenes for id in (file.scene.id, *(each.id for each in file.checks))]


def _require_whole(document: QuestFile) -> None:
    scenes, pngs = {each.scene.id for each in document.scenes}, {each.sheet.id for each in document.pngs}
    ids = _ids_in(document)
    if len(set(ids)) < len(ids):
        raise msgspec.ValidationError(_("two of its scenes or Tests have the same id"))
    for file in document.scenes:
        name, checks = file.scene.name[:60], {each.id for each in file.checks}
        if any(each.png not in pngs for each in file.scene.cast):
            raise msgspec.ValidationError(_("“{name}” has a PNG that is not in the file", name=name))
        if len({each.id for each in file.scene.exits}) < len(file.scene.exits):
            raise msgspec.ValidationError(_("two exits of “{name}” have the same id", name=name))
        for exit in file.scene.exits:
            if exit.to is not None and exit.to not in scenes:
                raise msgspec.ValidationError(
                    _("an exit of “{name}” leads to a scene that is not there", name=name)
                )
            if exit.trigger in (Trigger.PASSED, Trigger.FAILED) and exit.check not in checks:
                raise msgspec.ValidationError(
                    _("an exit of “{name}” follows a Test that is not there", name=name)
                )


def read(data: bytes, name: str) -> QuestFile:
    text = to_text(data, name)
    try:
        version = msgspec.json.decode(text, type=_Header).fato_desk_quest
        require_known_format(version, name, Cause.NOT_A_QUEST)
        document = msgspec.convert(_upgraded(msgspec.json.decode(text), version), QuestFile)
        _require_whole(document)
    except UNREADABLE as error:
        raise refusal_for(error, name, Cause.NOT_A_QUEST) from error
    parts = (
        len(document.pngs)
        + len(document.clues)
        + len(document.abilities)
        + sum(1 + len(each.checks) for each in document.scenes)
    )
    require_range("parts", parts, (0, MOST_PARTS))
    return document


def _bring_abilities(draft: Draft, abilities: Sequence[Ability]) -> dict[str, str]:
    """An ability of the same name is taken as the same one, since the PGs here own that one."""
    known = {fold(each.name): each.id for each in draft.all(Ability)}
    for ability in abilities:
        if fold(ability.name) not in known:
            known[fold(ability.name)] = draft.put(checked_entry(draft, replace(ability, id=new_id()))).id
    return {ability.id: known[fold(ability.name)] for ability in abilities}


def _bring_png(draft: Draft, png: PngFile, abilities: dict[str, str]) -> str:
    """A PNG that is already here is used again. A different one of the same name is added beside it."""
    owned = tuple(dict.fromkeys(abilities[each] for each in png.sheet.abilities if each in abilities))
    sheet, roster = _template(replace(png.sheet, abilities=owned)), draft.roster()
    for other in roster:
        if (
            other.role is Role.PNG
            and other.name.startswith(sheet.name)
            and _template(other) == replace(sheet, id=other.id, name=other.name)
        ):
            return other.id
    effects = tuple(checked_effect(replace(each, id=new_id())) for each in sheet.state.effects)
    name = free_name(sheet.name, [each.name for each in roster])
    added = draft.put(
        checked_character(draft, replace(sheet, id=new_id(), name=name, state=State(effects=effects)))
    )
    draft.put_note(added.id, png.notes)
    if png.cover.strip():
        draft.put(Cover(added.id, clean_name(png.cover)))
    return added.id


def bring_in(draft: Draft, document: QuestFile, into: str | None = None) -> None:
    """Import a quest as a new one. A lone scene joins the quest `into`, or gets one of its own."""
    abilities = _bring_abilities(draft, document.abilities)
    pngs = {png.sheet.id: _bring_png(draft, png, abilities) for png in document.pngs}
    pgs = {fold(each.name): each.id for each in draft.existing(Character, draft.active_pgs())}
    quest = None if document.whole else draft.find(Quest, into)
    if quest is None:
        name = free_name(document.name, [each.name for each in draft.all(Quest)])
        party = tuple(dict.fromkeys(pgs[fold(each)] for each in document.party if fold(each) in pgs))
        # Where some of those who were to come are unknown here, as many of this campaign's PGs do.
        is_whole = len(party) == len(document.party)
        drawn = document.drawn or (0 if is_whole else len(document.party))
        quest = Quest(
            new_id(),
            name,
            party=party if is_whole or len(party) >= drawn else (),
            reward=document.reward,
            prize=document.prize,
            drawn=drawn,
        )
        prep.insert(draft, quest)
        for which in prep.QUEST_TEXTS:
            draft.put_note(quest.id, getattr(document, which), which)
    ids = {id: new_id() for id in _ids_in(document)}
    for id, text in document.clues.items():
        ids[id] = clues.with_text(draft, quest, text) or id
    by_name = {each.name: each.id for each in draft.roster()}
    for file in document.scenes:
        scene = replace(
            prep.with_ids(file.scene, ids),
            id=ids[file.scene.id],
            quest=quest.id,
            cast=tuple(
                {pngs[each.png]: replace(each, png=pngs[each.png]) for each in file.scene.cast}.values()
            ),
            checks=(),
            place=world.named(draft, Place, file.scene.place or ""),
            conduct=replace(
                _with_characters(file.scene.conduct, by_name),
                leader=pngs.get(file.scene.conduct.leader or ""),
            ),
        )
        prep.insert(draft, scene)
        for which, text in zip(prep.TEXTS, (file.notes, file.text), strict=True):
            draft.put_note(scene.id, text, which)
        for check in file.checks:
            named = tuple(pgs[fold(each)] for each in check.named if fold(each) in pgs)
            who = Takers.EVERYONE if check.takers is Takers.NAMED and not named else check.takers
            ability = abilities.get(check.ability or "")
            prep.insert(
                draft,
                replace(
                    prep.check_with_ids(replace(check, scene=file.scene.id), ids),
                    ability=ability,
                    takers=who,
                    named=named,
                ),
            )
    draft.report(What.PREP_IMPORTED, name=document.name[:200])
