"""A document becomes a quest. A line that cannot be read stays in the private notes, and is pointed out."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from typing import Any, NamedTuple

from msgspec.structs import replace

from fato_desk.campaign.model import cleanup
from fato_desk.campaign.model.conduct import Conduct
from fato_desk.campaign.model.draft import Draft
from fato_desk.campaign.model.events import What
from fato_desk.campaign.model.quest_records import Quest, Scene
from fato_desk.campaign.model.records import new_id
from fato_desk.campaign.model.state import Campaign
from fato_desk.campaign.model.story_records import Memo
from fato_desk.campaign.model.validation import checked_character, free_name
from fato_desk.campaign.quests import clues, prep
from fato_desk.campaign.quests.prep_validation import checked_part
from fato_desk.exchange.quest_text import labels, png_lists, pngs
from fato_desk.exchange.quest_text.labels import Label
from fato_desk.exchange.quest_text.lines import Words
from fato_desk.exchange.quest_text.offers import Offers
from fato_desk.exchange.quest_text.outline import Outline, Section
from fato_desk.exchange.quest_text.scenes import (
    GatheredText,
    SceneInTheMaking,
    Shared,
    pgs_named,
    without_full_stop,
)
from fato_desk.exchange.quest_text.statements import Statement
from fato_desk.exchange.quests import MOST_PARTS
from fato_desk.rules.character import Character
from fato_desk.rules.dice import parse_whole
from fato_desk.rules.names import LONGEST_NAME, fold, one_line
from fato_desk.rules.refusal import Cause, Refusal, require_range
from fato_desk.wording import item_lines
from fato_desk.wording.language import _, ngettext
from fato_desk.wording.refusals import explain

_OF_THE_QUEST = (Label.PREMISE, Label.SECRETS, Label.REWARD, Label.PARTY, Label.PARTY_SIZE)
_OF_A_SHEET = (Label.SHEET, Label.GEAR, Label.SHEET_NOTES)
_NUMBERING = re.compile(r"^(?:(?:scena|scene)\s)?[0-9]+[.):\s–—-]*")
_OF_ANOTHER_GAME = 10  # a CD
_UNKNOWN_LABEL = re.compile(r"[^\W\d_][\w']*(?: [\w']+){0,3}(?=:(?: |$))")
_ENDS = ("fine", "la fine", "end", "the end", "—")
_PE = re.compile(r"([0-9]{1,5})\s?(?:pe|px|xp)(?: (?:a testa|ciascuno|each))?")


class ProseMention(NamedTuple):
    scene: int  # its place
    label: Label
    line: str


class Understanding(NamedTuple):
    """Remarks and doubts are by the scene's id, or by the quest's for what concerns all of it."""

    quest: str
    remarks: dict[str, list[str]]
    doubts: dict[str, list[str]]  # what was not understood
    offers: list[ProseMention]


def title_of(outline: Outline, otherwise: str) -> str:
    return one_line(outline.opening.name) or one_line(otherwise)[:LONGEST_NAME] or "Quest"


def namesake(campaign: Campaign, title: str) -> Quest | None:
    return next((each for each in prep.quests(campaign) if fold(each.name) == fold(title)), None)


def _plainly(name: str) -> str:
    return one_line(fold(name)).strip(' .!“”«»"')


def _unnumbered(name: str) -> str:
    return _NUMBERING.sub("", _plainly(name))


def _bare(name: str) -> str:
    return re.sub(
        r"^(?:(?:vai |vanno |go )?(?:a|al|alla|to) )?(?:(?:il|lo|la|i|gli|le|the) |l')?",
        "",
        _unnumbered(name),
    )


_WAYS_TO_COMPARE: tuple[Callable[[str], str], ...] = (one_line, _plainly, _unnumbered, _bare)


class _QuestInTheMaking:
    def __init__(self, draft: Draft, quest: Quest) -> None:
        self._draft, self._old = draft, quest
        self.quest = replace(quest, reward=0, prize=())
        self._clues = {fold(each.text): each.id for each in clues.within_reach(draft, quest)}
        self._scenes: list[Scene] = []
        self._texts = {Label.PREMISE: GatheredText(), Label.SECRETS: GatheredText()}
        self._have_sheets: set[str] = set()
        self.remarks, self.doubts = defaultdict[str, list[str]](list), defaultdict[str, list[str]](list)
        self.offers: list[ProseMention] = []

    def _clue_for(self, typed: str) -> str:
        if not (text := one_line(typed)):
            raise Refusal(Cause.NOTE_EMPTY)
        if fold(text) not in self._clues:
            clue = Memo(new_id(), text, self._draft.now, is_clue=True, quest=self.quest.id)
            self._clues[fold(text)] = self._draft.put(clue).id
        return self._clues[fold(text)]

    @cached_property
    def _by_name(self) -> list[dict[str, list[str]]]:
        """These have the scenes' ids by their names as written, then more and more loosely."""
        found = [defaultdict[str, list[str]](list) for _each in _WAYS_TO_COMPARE]
        for scene in self._scenes:
            for known, simplified in zip(found, _WAYS_TO_COMPARE, strict=True):
                known[simplified(scene.name)].append(scene.id)
        return list(found)

    def _find_scene(self, words: Words) -> str | None:
        if words.shape == "—":
            return None
        if number := re.fullmatch(r"n\. ([0-9]{1,4})", words.shape):
            return self._numbered(int(number[1]), words)
        for known, simplified in zip(self._by_name, _WAYS_TO_COMPARE, strict=True):
            if (name := simplified(words.text)) and len(found := known.get(name, [])) == 1:
                return found[0]
        if _plainly(words.text) in _ENDS:
            return None
        number = re.fullmatch(r"(?:scena |scene )?([0-9]{1,4})", _plainly(words.text))
        called_so = [
            each.id
            for each in self._scenes
            if number and re.match(rf"(scena |scene )?{number[1]}\b", fold(each.name))
        ]
        if len(called_so) == 1:
            return called_so[0]
        has_own_numbers = any(_NUMBERING.match(fold(each.name)) for each in self._scenes)
        return self._numbered(int(number[1]) if number and not has_own_numbers else 0, words)

    def _numbered(self, number: int, words: Words) -> str:
        if not 0 < number <= len(self._scenes):
            raise Refusal(Cause.NO_SUCH_SCENE, name=words.text[:60])
        return self._scenes[number - 1].id

    @contextmanager
    def _keeping(self, statement: Statement, home: str, notes: GatheredText) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            if statement.is_prose:
                raise
            notes.add(statement.whole, min(1, statement.blanks))
            self.doubts[home].append(
                _("“{line}” stays in your notes. {cause}", line=statement.whole[:160], cause=explain(refusal))
            )

    def _edit(self, **fields: Any) -> None:
        self.quest = checked_part(self._draft, replace(self.quest, **fields))

    def _take_reward(self, words: Words) -> None:
        pieces = [
            part
            for each in item_lines.pieces_of(without_full_stop(words).text)
            for part in _split_after_pe(each)
        ]
        pe = {piece: int(found[1]) for piece in pieces if (found := _PE.fullmatch(fold(piece)))}
        prize = [item_lines.parse(each) for each in pieces if each not in pe]
        self._edit(reward=self.quest.reward + sum(pe.values()), prize=(*self.quest.prize, *prize))

    def take_for_the_quest(self, statement: Statement) -> None:
        label, words = statement.label, statement.value
        with self._keeping(statement, self.quest.id, self._texts[Label.SECRETS]):
            if label is Label.REWARD:
                self._take_reward(words)
            elif label is Label.PARTY:
                self._edit(party=pgs_named(self._draft, words))
            elif label is Label.PARTY_SIZE:
                self._edit(drawn=parse_whole(words.text))
            else:
                is_public = label in (Label.PREMISE, Label.FOR_PLAYERS)
                self._texts[Label.PREMISE if is_public else Label.SECRETS].add(words.text, statement.blanks)

    def take_sheets(self, statements: Sequence[Statement]) -> None:
        draft, png, is_new, notes = self._draft, None, False, GatheredText()
        for statement in statements:
            with self._keeping(statement, self.quest.id, self._texts[Label.SECRETS]):
                if statement.label is Label.SHEET:
                    png, notes = None, GatheredText()
                    png, is_new, unread = pngs.read_sheet(draft, png_lists.as_one(statement.value))
                    self._have_sheets.add(png.id)
                    if not is_new and not pngs.has_this_sheet(draft, png, statement.value):
                        self.remarks[self.quest.id].append(pngs.sheet_stays(png))
                    if unread:
                        raise Refusal(Cause.NOT_IN_THE_CAMPAIGN, name=unread[0][:60])
                elif png is None:
                    raise Refusal(Cause.NO_SHEET_ABOVE)
                elif is_new and statement.label is Label.GEAR:
                    items = tuple(
                        each if each.id else replace(each, id=new_id())
                        for each in item_lines.parse_checked(statement.value.text)
                    )
                    draft.put(checked_character(draft, replace(draft.get(Character, png.id), items=items)))
                elif is_new:
                    notes.add(statement.value.text, statement.blanks)
                    draft.put_note(png.id, str(notes))

    def lay_out(self, sections: Sequence[Section]) -> None:
        """A scene of the same name as one that the quest had goes on being that one."""
        old = prep.scenes_of(self._draft, self._old)
        for section in sections:
            same = next((each for each in old if fold(each.name) == fold(one_line(section.name))), None)
            old = [each for each in old if each is not same] if same else old
            self._scenes.append(
                checked_part(self._draft, Scene(same.id if same else new_id(), section.name, self.quest.id))
            )
        for scene in old:
            cleanup.delete(self._draft, scene)

    def take_scene(
        self, place: int, section: Section, offers: Offers, accepted: Collection[ProseMention]
    ) -> None:
        draft, id = self._draft, self._scenes[place].id
        old = draft.find(Scene, id)
        old_checks = prep.checks_of(draft, old) if old else []
        making = SceneInTheMaking(
            Shared(draft, self._clue_for, self._find_scene, self._have_sheets),
            self._scenes[place],
            old_checks,
        )
        for statement in section.statements:
            if statement.label in _OF_THE_QUEST:
                self.take_for_the_quest(statement)
            elif statement.label not in _OF_A_SHEET:
                with self._keeping(statement, id, making.notes):
                    making.take(statement)
        for label, line in dict.fromkeys(offers.in_prose(f"{making.text}\n{making.notes}")):
            if not making.has(label, line):
                self.offers.append(offer := ProseMention(place, label, line))
                for statement in [Statement(label, Words.plain(line), whole=line)] * (offer in accepted):
                    with self._keeping(statement, id, making.notes):
                        making.take(statement)
        is_silent = old and making.scene.conduct == Conduct()  # so what was tuned in the window stays
        draft.put(replace(making.scene, conduct=old.conduct) if old and is_silent else making.scene)
        for check in old_checks:
            draft.remove(check)
        for check in making.checks:
            draft.put(check)
        for which, prose in (("text", making.text), ("notes", making.notes)):
            draft.put_note(id, str(prose), which)
        self.remarks[id] += [*making.remarks, *_about_the_prose(section)]
        self.doubts[id] += [
            _(
                "“{text}” is only text, which no forecast counts. Give it a line Damage or Effect.",
                text=each[:160],
            )
            for each in making.left_as_text()
        ]
        self.doubts[id] += [
            _("“{name}” has CD {cd}. In this game a higher CD is easier.", name=each.name, cd=f"{each.cd:+}")
            for each in making.checks
            if each.cd >= _OF_ANOTHER_GAME
        ]
        self.note_pictures(id, section)

    def note_pictures(self, home: str, section: Section) -> None:
        if count := section.pictures:
            self.doubts[home].append(ngettext("A picture is left out.", "{n} pictures are left out.", count))

    def finish(self) -> None:
        self._draft.put(replace(self.quest, scenes=tuple(each.id for each in self._scenes)))
        for which, prose in zip(prep.QUEST_TEXTS, self._texts.values(), strict=True):
            self._draft.put_note(self.quest.id, str(prose), which)
        prep.release_unused_clues(self._draft, self.quest)


def _about_the_prose(section: Section) -> Iterator[str]:
    notes = [each.value for each in section.statements if each.is_prose and each.label is Label.NOTES]
    found = (_UNKNOWN_LABEL.match(labels.without_bullet(each).shape) for each in notes)
    if unknown := list(dict.fromkeys(each[0] for each in found if each)):
        yield _(
            "These are no labels known here, so their lines stay in your notes: {names}.",
            names=", ".join(unknown[:12]),
        )
    if sum(" | " in each.shape for each in notes) > 1:
        yield _("A table stays in your notes, as text.")


def _split_after_pe(piece: str) -> list[str]:
    return re.split(r"(?<=\bPE) (?:e|and|\+) ", piece)


def _with_a_first_scene(outline: Outline, title: str) -> tuple[list[Statement], list[Section]]:
    """What stands before any heading is the quest's, unless it is of a scene, or no scene follows."""
    opening, general = outline.opening.statements, (*_OF_THE_QUEST, *_OF_A_SHEET)
    texts = (Label.FOR_PLAYERS, Label.NOTES)
    is_a_scene = any(
        each.label not in general and (each.label not in texts or not outline.scenes) for each in opening
    )
    if is_a_scene:
        return [], [Section(title, opening), *outline.scenes]
    return [each for each in opening if each.label not in _OF_A_SHEET], outline.scenes


def take(
    draft: Draft,
    outline: Outline,
    title: str,
    *,
    into: str | None = None,
    accepted: Collection[ProseMention] = (),
) -> Understanding:
    """Add the quest, or rewrite the one that it goes `into`, which keeps its trama and its progress."""
    every = [each for section in (outline.opening, *outline.scenes) for each in section.statements]
    require_range(
        "parts",
        len(outline.scenes) + sum(each.label in (Label.TEST, Label.PNG, Label.SHEET) for each in every),
        (0, MOST_PARTS),
    )
    if (quest := draft.find(Quest, into)) is None:
        prep.insert(
            draft, quest := Quest(new_id(), free_name(title, [each.name for each in draft.all(Quest)]))
        )
    making, (opening, sections) = (
        _QuestInTheMaking(draft, draft.get(Quest, quest.id)),
        _with_a_first_scene(outline, title),
    )
    if outline.has_guessed_headings:
        making.remarks[quest.id].append(
            _("It has no headings, so its short lines in bold or capitals were taken for scenes.")
        )
    making.note_pictures(quest.id, outline.opening)
    for statement in opening:
        making.take_for_the_quest(statement)
    making.take_sheets([each for each in every if each.label in _OF_A_SHEET])
    making.lay_out(sections)
    offers = Offers(draft)
    for place, section in enumerate(sections):
        making.take_scene(place, section, offers, accepted)
    making.finish()
    draft.report(What.PREP_EDITED if into else What.PREP_IMPORTED, name=making.quest.name)
    return Understanding(quest.id, making.remarks, making.doubts, making.offers)
