"""fato-desk import and export, for a quest."""

import sys
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from fato_desk.campaign.model.draft import Draft
from fato_desk.campaign.model.quest_records import Quest
from fato_desk.campaign.model.state import Campaign
from fato_desk.exchange import quests
from fato_desk.exchange.files import read_bytes, write_bytes
from fato_desk.exchange.quest_text import outline, reading, rich_text, writing
from fato_desk.rules.refusal import Cause, Refusal
from fato_desk.store import file
from fato_desk.store.reading import looking_at
from fato_desk.wording import prep as words
from fato_desk.wording.journal import search_words
from fato_desk.wording.language import _

# A .txt is a sheet here, as it always was.
SUFFIXES = (quests.SUFFIX, ".md", ".markdown", ".docx", *rich_text.OTHER_DOCUMENTS)
Importer = Callable[
    [Campaign], tuple[Draft | None, list[str], list[str]]
]  # it gives what to say, and any doubts


def _from_quest_file(source: Path) -> Importer:
    document = quests.read(read_bytes(source), source.name)

    def take(campaign: Campaign) -> tuple[Draft, list[str], list[str]]:
        quests.bring_in(draft := Draft(campaign), document)
        return draft, [words.quest_counts(draft, each) for each in draft.step().added(Quest)], []

    return take


def _from_document(source: Path, *, update: bool) -> Importer:
    document = outline.of(rich_text.from_file(read_bytes(source), source.name))
    title = reading.title_of(document, source.stem)

    def take(campaign: Campaign) -> tuple[Draft | None, list[str], list[str]]:
        old, draft, said = reading.namesake(campaign, title), Draft(campaign), list[str]()
        understood = reading.take(draft, document, title, into=old.id if old else None)
        if old and not (changes := writing.differences(campaign, draft, old.id)):
            return None, [_("“{name}” is here already, and nothing differs.", name=old.name)], []
        if old and update:
            said += [
                line
                for each in changes
                for line in (
                    each.name,
                    *(f"  - {out}" for out in each.taken_out),
                    *(f"  + {new}" for new in each.put_in),
                )
            ]
        elif old:
            understood = reading.take(draft := Draft(campaign), document, title)
            said.append(
                _(
                    "“{name}” differs, and stays as it was. With --update it would be rewritten.",
                    name=old.name,
                )
            )
        quest = draft.get(Quest, understood.quest)
        said = [
            words.quest_counts(draft, quest),
            *said,
            *(line for each in understood.remarks.values() for line in each),
        ]
        said += [
            _(
                "Its prose mentions this, which was not added: {line}",
                line=f"{each.label.written}: {each.line}",
            )
            for each in understood.offers
        ]
        return draft, said, [line for each in understood.doubts.values() for line in each]

    return take


def import_(campaign: Path, source: Path, *, update: bool) -> int:
    is_ours = source.suffix.lower() == quests.SUFFIX
    take = _from_quest_file(source) if is_ours else _from_document(source, update=update)
    if not campaign.exists():
        take(Campaign())  # a quest that is refused must leave no file
        file.create(campaign)
    with closing(file.CampaignFile(campaign, search_words)) as opened:
        draft, said, doubts = take(opened.campaign)
        if draft:
            opened.commit(draft.step())
    print("\n".join(said))
    for doubt in doubts:
        print(doubt, file=sys.stderr)
    return 0


def export(path: Path, out: Path, name: str) -> int:
    if (suffix := out.suffix.lower()) not in (writing.SUFFIX, quests.SUFFIX):
        raise Refusal(Cause.UNKNOWN_SUFFIX, file=out.name, expected=f"{writing.SUFFIX}, {quests.SUFFIX}")
    with looking_at(path) as (campaign, _journal):
        if (quest := reading.namesake(campaign, " ".join(name.split()))) is None:
            raise Refusal(Cause.NOT_IN_THE_CAMPAIGN, name=name[:60])
    is_text = suffix == writing.SUFFIX
    write_bytes(
        out, writing.as_markdown(campaign, quest).encode() if is_text else quests.export(campaign, quest)
    )
    return 0
