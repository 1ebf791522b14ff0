"""The results of an import or of a chat log, in words."""

from collections import Counter
from collections.abc import Sequence

from fato_desk.rules.character import Role
from fato_desk.wording.breakdowns import commas
from fato_desk.wording.language import _, ngettext


def import_counts(new: Counter[Role | None], changed: int, same: int, *, of_abilities: bool) -> str:
    if of_abilities:
        counts = _(
            "New: {new}. Changed: {changed}. Unchanged: {same}.", new=new.total(), changed=changed, same=same
        )
        return f"{_('These are abilities, since the sheet has no scores.')} {counts}"
    made = f"{new.total()} ({new[Role.PG]} PG, {new[Role.PNG]} PNG)" if new else 0
    return _("New: {new}. Changed: {changed}. Unchanged: {same}.", new=made, changed=changed, same=same)


def passed_over(columns: Sequence[str]) -> str:
    return _("Columns passed over: {columns}.", columns=", ".join(columns)) if columns else ""


def speaker_counts(actions: int, long: int, near_misses: int, dice: Sequence[int]) -> str:
    return commas(
        ngettext("{n} action", "{n} actions", actions),
        _("{n} of 1000 characters or more", n=long),
        ngettext("{n} near miss", "{n} near misses", near_misses) if near_misses else "",
        ngettext("die {faces}", "dice {faces}", len(dice), faces=" ".join(map(str, dice))) if dice else "",
    )


def cut_short() -> str:
    return _("The log is cut short. It was read as far as it goes.")


def not_understood(count: int) -> str:
    return ngettext("{n} line was not understood.", "{n} lines were not understood.", count) if count else ""


def doubtful_one() -> str:
    return _("The 1 is doubtful: the chat also shows a 1 when no die was chosen.")
