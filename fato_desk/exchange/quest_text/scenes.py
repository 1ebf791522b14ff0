"""One scene of a quest's document is built here, statement by statement."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

from msgspec.structs import replace

from fato_desk.campaign.model.draft import Draft
from fato_desk.campaign.model.quest_records import Ending, Exit, Prepared, Scene, Takers, Trigger, When
from fato_desk.campaign.model.records import new_id
from fato_desk.campaign.model.story_records import Place
from fato_desk.campaign.quests.prep_validation import checked_part, require_some_effect
from fato_desk.campaign.story import world
from fato_desk.campaign.table import newcomers
from fato_desk.exchange.quest_text import conduct, png_lists, pngs
from fato_desk.exchange.quest_text.labels import OUTCOMES, TRIGGERS, Label
from fato_desk.exchange.quest_text.lines import Words
from fato_desk.exchange.quest_text.statements import Statement
from fato_desk.rules.abilities import Ability
from fato_desk.rules.character import Character
from fato_desk.rules.dice import parse_whole
from fato_desk.rules.effects import Effect, EffectKind
from fato_desk.rules.names import clean_name, fold, one_line
from fato_desk.rules.refusal import Cause, Refusal
from fato_desk.wording import check_lines, item_lines
from fato_desk.wording.language import _
from fato_desk.wording.terms import by_name

_QUOTED_NAME = re.compile(r'"([^"]*)",?(.*)')
_FIGURES = re.compile(r"\b[0-9]*d[0-9]+\b|\b[0-9]+ (PV|dann[oi]|damage|turn[io])\b", re.IGNORECASE)
_ARROW = re.compile(r"→|(?<!-)-++>|=>")
_OF_AN_OUTCOME = (
    Label.DAMAGE,
    Label.EFFECT,
    Label.EFFECT_KIND,
    Label.ITEMS,
    Label.FOES_FIRST,
    Label.CLUE_OF_A_FAILURE,
)


class GatheredText:
    """This gathers the lines of one text, with the blank lines between them."""

    def __init__(self) -> None:
        self._parts: list[str] = []

    def add(self, line: str, blanks: int) -> None:
        self._parts += [*[""] * blanks * bool(self._parts), line] if line else []

    def __str__(self) -> str:
        return "\n".join(self._parts)


class Shared(NamedTuple):
    """This is what all the scenes of one document use."""

    draft: Draft
    clue_for: Callable[[str], str]  # gives the id of the clue with that text
    find_scene: Callable[[Words], str | None]  # gives None for the end, and refuses an unknown name
    have_sheets: set[str]  # the PNGs whose sheets the document gives


def without_full_stop(words: Words) -> Words:
    return words.cut(0, -1) if words.shape.endswith(".") else words


def pgs_named(draft: Draft, words: Words) -> tuple[str, ...]:
    known = {fold(each.name): each.id for each in draft.existing(Character, draft.active_pgs())}
    names = [one_line(each.text) for each in words.pieces()]
    if unknown := [each for each in names if fold(each) not in known]:
        raise Refusal(Cause.NOT_IN_THE_CAMPAIGN, name=unknown[0][:60])
    return tuple(dict.fromkeys(known[fold(each)] for each in names))


class SceneInTheMaking:
    """A statement that is refused changes nothing."""

    def __init__(self, shared: Shared, scene: Scene, old_checks: Iterable[Prepared]) -> None:
        self._shared, self._draft, self.scene = shared, shared.draft, scene
        self._old_checks = list(old_checks)
        self.checks: list[Prepared] = []
        self.text, self.notes = GatheredText(), GatheredText()
        self.remarks: list[str] = []
        self._when: When | None = None  # the outcome to which a consequence belongs
        self._has_test = self._has_exit = False  # or else the last one was refused, and takes no details

    def _edit(self, **fields: Any) -> None:
        self.scene = checked_part(self._draft, replace(self.scene, **fields))

    @property
    def _check(self) -> Prepared:
        if not self._has_test:
            raise Refusal(Cause.NO_TEST_ABOVE)
        return self.checks[-1]

    def _edit_check(self, **fields: Any) -> None:
        self.checks[-1] = checked_part(self._draft, replace(self._check, **fields))

    def _edit_outcome(self, **fields: Any) -> None:
        when = self._when or When.FAILURE
        self._edit_check(outcomes=self._check.outcomes | {when: replace(self._check.outcome(when), **fields)})

    def _add_check(self, words: Words) -> None:
        self._has_test, blank = False, Prepared(new_id(), "", self.scene.id)
        if quoted := _QUOTED_NAME.fullmatch(words.shape):
            check = check_lines.parse(self._draft, f"?, {words.text[quoted.start(2) :]}", blank)
            check = replace(check, name=words.text[slice(*quoted.span(1))])
        else:
            check = check_lines.parse(self._draft, without_full_stop(words).text, blank)
        if old := next((each for each in self._old_checks if fold(each.name) == fold(check.name)), None):
            self._old_checks.remove(old)
            check = replace(check, id=old.id)
        self.checks.append(checked_part(self._draft, check))
        self._edit(checks=tuple(each.id for each in self.checks))
        self._has_test = True

    def _ability(self, name: str) -> str:
        if found := next(
            (each for each in self._draft.all(Ability) if fold(each.name) == fold(one_line(name))), None
        ):
            return found.id
        raise Refusal(Cause.NOT_IN_THE_CAMPAIGN, name=name[:60])

    def _effect(self, typed: str) -> Effect | None:
        return item_lines.parse_effect(typed, self._draft.all(Effect))

    def _of_its_kind(self, typed: str) -> Effect:
        effect, kind = (
            self._check.outcome(self._when or When.FAILURE).effect,
            by_name(EffectKind).get(fold(typed)),
        )
        if effect is None or kind is None:
            raise Refusal(Cause.BAD_EFFECT, text=typed[:60])
        return replace(effect, kind=kind)

    def _add_consequence(self, label: Label, words: Words) -> None:
        typed = without_full_stop(words).text
        if label in (Label.DAMAGE, Label.HEALING):
            require_some_effect(typed)
        readers: dict[Label, Callable[[], dict[str, Any]]] = {
            Label.DAMAGE: lambda: {"damage": typed},
            Label.HEALING: lambda: {"healing": typed},
            Label.EFFECT: lambda: {"effect": self._effect(typed)},
            Label.EFFECT_KIND: lambda: {"effect": self._of_its_kind(typed)},
            Label.ITEMS: lambda: {"items": tuple(item_lines.parse_many(typed))},
            Label.FOES_FIRST: lambda: {"foes_first": True},
            **dict.fromkeys(
                (Label.CLUE, Label.CLUE_OF_A_FAILURE), lambda: {"clue": self._shared.clue_for(words.text)}
            ),
        }
        fields, so_far = readers[label](), self._check.outcome(self._when or When.FAILURE)
        if label is not Label.EFFECT_KIND and any(getattr(so_far, each) for each in fields):
            raise Refusal(Cause.SAID_TWICE)
        self._edit_outcome(**fields)

    def _add_outcome_text(self, statement: Statement) -> None:
        self._when = OUTCOMES[statement.label]
        so_far = self._check.outcome(self._when).text
        self._edit_outcome(
            text=so_far + "\n" * (1 + statement.blanks) * bool(so_far) + statement.value.text
            if statement.value.text
            else so_far
        )

    def _add_pngs(self, words: Words) -> None:
        if fold(without_full_stop(words).shape) in pngs.NOBODY:
            self.notes.add(f"{Label.PNG.written}: {words.text}", 1)
            return
        for part in png_lists.one_by_one(self._draft, without_full_stop(words)):
            cast, remarks, unread = pngs.read_cast(self._draft, part, self._shared.have_sheets)
            if any(each.png == cast.png for each in self.scene.cast):
                raise Refusal(Cause.SAID_TWICE)
            self._edit(cast=(*self.scene.cast, cast))
            self.remarks += remarks
            if unread:
                self.notes.add(part.text, 1)
                self.remarks.append(
                    _(
                        "“{text}” is no figure of a PNG, and stays in your notes.",
                        text=", ".join(unread)[:120],
                    )
                )

    def _check_called(self, subject: Words) -> str:
        if not subject.text:
            return self._check.id
        if number := re.fullmatch("n\\. ([0-9]{1,4})", subject.shape):
            found = self.checks[int(number[1]) - 1 : int(number[1])]
        else:
            found = [each for each in self.checks if fold(each.name) == fold(one_line(subject.text))]
        if not found:
            raise Refusal(Cause.NO_TEST_ABOVE)
        return found[-1].id

    def _add_exit(self, trigger: Trigger, subject: Words, where: Words) -> None:
        self._has_exit = False
        if arrow := _ARROW.search(where.shape):
            subject, where = (
                where.cut(0, arrow.start()).stripped() if arrow.start() else subject,
                where.cut(arrow.end()).stripped(),
            )
        check = self._check_called(subject) if trigger in (Trigger.PASSED, Trigger.FAILED) else None
        label = subject.text if trigger is Trigger.CHOICE else ""
        exit = Exit(
            f"{self.scene.id}-{len(self.scene.exits)}", trigger, check, self._shared.find_scene(where), label
        )
        self._edit(exits=(*self.scene.exits, exit))
        self._has_exit = True

    def _edit_exit(self, **fields: Any) -> None:
        if not self._has_exit:
            raise Refusal(Cause.NO_EXIT_ABOVE)
        self._edit(exits=(*self.scene.exits[:-1], replace(self.scene.exits[-1], **fields)))

    def _set_once(self, field: str, value: Callable[[], object]) -> None:
        if getattr(self.scene, field):
            raise Refusal(Cause.SAID_TWICE)
        self._edit(**{field: value()})

    def _take_for_the_scene(self, label: Label, words: Words) -> None:
        draft, scene, typed = self._draft, self.scene, without_full_stop(words).text
        if label in (Label.END, Label.DEFEAT, Label.REST, Label.LOCKED) and words.text:
            raise Refusal(Cause.STANDS_ALONE, name=label.written)
        actions: dict[Label, Callable[[], None]] = {
            Label.PLACE: lambda: self._set_once(
                "place", lambda: world.named(draft, Place, clean_name(typed))
            ),
            Label.TEST: lambda: self._add_check(words),
            Label.ABILITY: lambda: self._edit_check(ability=self._ability(words.text)),
            Label.TAKERS: lambda: self._edit_check(takers=Takers.NAMED, named=pgs_named(draft, words)),
            Label.LOCKED: lambda: self._edit_check(locked=True),
            Label.CLUE: lambda: self._edit(
                clues=tuple(dict.fromkeys((*scene.clues, self._shared.clue_for(words.text))))
            ),
            Label.PNG: lambda: self._add_pngs(words),
            Label.LOOT: lambda: self._edit(loot=(*scene.loot, *item_lines.parse_many(typed))),
            Label.REST: lambda: self._edit(rest=True),
            Label.HEALING: lambda: self._set_once("healing", lambda: typed),
            Label.FLAT_DAMAGE: lambda: self._set_once("fight_damage", lambda: typed),
            Label.ASSUMPTION: lambda: self._edit(conduct=conduct.read(draft, scene.conduct, words)),
            Label.WEIGHT: lambda: self._edit_exit(weight=parse_whole(typed)),
            Label.NEEDS: lambda: self._edit_exit(clue=self._shared.clue_for(words.text)),
            Label.END: lambda: self._edit(ending=Ending.THROUGH),
            Label.DEFEAT: lambda: self._edit(ending=Ending.DEFEAT),
        }
        if label not in actions:
            raise Refusal(Cause.NO_TEST_ABOVE)
        actions[label]()

    def left_as_text(self) -> Iterator[str]:
        """Yield each outcome's text that speaks of figures which the outcome does not have."""
        for outcome in (each for check in self.checks for each in check.outcomes.values()):
            if _FIGURES.search(outcome.text) and not (outcome.damage or outcome.healing or outcome.effect):
                yield outcome.text

    def has(self, label: Label, line: str) -> bool:
        """Say whether the scene already has the Test or the PNGs that its prose mentions."""
        if label is Label.PNG:
            png = newcomers.read_one(self._draft, line).character
            return any(each.png == png.id for each in self.scene.cast)
        check = check_lines.parse(self._draft, line, Prepared("", "", ""))
        return any((each.characteristic, each.cd) == (check.characteristic, check.cd) for each in self.checks)

    def take(self, statement: Statement) -> None:
        """A healing belongs to an outcome only on the very next line, and so does a clue to a success."""
        label, words = statement.label, statement.value
        is_right_below = self._when is not None and not statement.blanks
        if label is Label.CLUE and is_right_below and self._when and not self._when.succeeds:
            is_right_below = False
            self.remarks.append(
                _("A clue under a failure is found with no Test. Move it under the success if it needs one.")
            )
        if label in OUTCOMES:
            self._add_outcome_text(statement)
            return
        if label is Label.ITEMS and self._when is None:
            label = Label.LOOT
        elif label in _OF_AN_OUTCOME or (label in (Label.CLUE, Label.HEALING) and is_right_below):
            self._add_consequence(label, words)
            return
        self._when = None
        if label in (Label.FOR_PLAYERS, Label.NOTES):
            (self.text if label is Label.FOR_PLAYERS else self.notes).add(words.text, statement.blanks)
        elif label in TRIGGERS:
            self._add_exit(TRIGGERS[label], statement.subject, words)
        else:
            self._take_for_the_scene(label, words)
