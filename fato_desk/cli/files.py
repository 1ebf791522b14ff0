"""fato-desk import, export and chat. A refusal is a message and exit status 1."""

import json
import sys
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

from fato_desk.campaign.model.draft import Draft
from fato_desk.campaign.model.state import Campaign
from fato_desk.cli import quests
from fato_desk.cli.common import Parser
from fato_desk.exchange.chat import chat_log
from fato_desk.exchange.files import read_bytes, to_text, write_bytes
from fato_desk.exchange.handover import trama_file
from fato_desk.exchange.sheets import differences, importing, tables, whereabouts
from fato_desk.exchange.sheets.abilities import ability_rows
from fato_desk.exchange.sheets.layouts import read_grid
from fato_desk.exchange.sheets.party import party_rows
from fato_desk.rules.refusal import Cause, Refusal
from fato_desk.store import file, json_export, reading
from fato_desk.wording import exchange as words
from fato_desk.wording.journal import search_words, sentence
from fato_desk.wording.language import _


def import_(arguments: Sequence[str]) -> int:
    parser = Parser(
        "import",
        "Take characters or abilities from a spreadsheet, a quest from a document, or a whole campaign.",
    )
    parser.add_argument("campaign", type=Path, metavar="CAMPAIGN.fato", help="created if need be")
    kinds = "CSV, TSV, TXT, XLSX, XLS or ODS; MD, DOCX or FATOQUEST; or JSON"
    parser.add_argument("sheet", type=Path, metavar="FILE", help=kinds)
    parser.add_argument(
        "--update", action="store_true", help="rewrite the quest that has the document's title"
    )
    given = parser.read(arguments)
    if given.sheet.suffix.lower() in quests.SUFFIXES and not importing.is_a_roster_in_markdown(given.sheet):
        return quests.import_(given.campaign, given.sheet, update=given.update)
    if given.update:
        parser.error("--update goes with a quest's document")
    name = given.sheet.name
    if given.sheet.suffix.lower() == trama_file.SUFFIX:
        raise Refusal(Cause.TRAMA_NEEDS_THE_WINDOW, file=name)
    if given.sheet.suffix.lower() == ".json":
        json_export.from_json(
            to_text(read_bytes(given.sheet, limited=False), name), name, given.campaign, search_words
        )
        print(_("Saved as {file}.", file=given.campaign))
        return 0
    grid = read_grid(read_bytes(given.sheet), name)
    if not given.campaign.exists():
        importing.take_rows(Draft(Campaign()), grid, name)  # a sheet that is refused must leave no file
        file.create(given.campaign)
    with closing(file.CampaignFile(given.campaign, search_words)) as opened:
        outcome = importing.take_rows(draft := Draft(opened.campaign), grid, name)
        changes = list(differences.of_known(opened.campaign, draft, outcome))
        opened.commit(draft.step())
    print(f"{outcome.counts} {words.passed_over(whereabouts.unread_columns(grid))}".strip())
    print("\n".join((*whereabouts.account(grid), *changes)))
    return 0


def export(arguments: Sequence[str]) -> int:
    parser = Parser(
        "export", "Write the characters as a spreadsheet, a quest as text, or the campaign as JSON."
    )
    parser.add_argument("campaign", type=Path, metavar="CAMPAIGN.fato")
    parser.add_argument("out", type=Path, metavar="OUT.csv|.xlsx|.md|.json")
    parser.add_argument("--quest", metavar="NAME", help="the quest to write, as .md or .fatoquest")
    parser.add_argument(
        "--abilities", action="store_true", help="the ability catalogue in place of the characters"
    )
    given = parser.read(arguments)
    suffix = given.out.suffix.lower()
    if given.quest is not None:
        return quests.export(given.campaign, given.out, given.quest)
    if suffix == ".md":
        parser.error("a .md needs --quest NAME")
    if suffix not in (*tables.WRITERS, ".json"):
        raise Refusal(Cause.UNKNOWN_SUFFIX, file=given.out.name, expected=".csv, .xlsx, .json")
    if given.out.resolve() == given.campaign.resolve():
        raise Refusal(Cause.SAME_FILE, file=given.out.name)
    with reading.looking_at(given.campaign) as (campaign, journal):
        entries = journal.everything() if suffix == ".json" else []
    if suffix == ".json":
        write_bytes(given.out, json_export.as_json(campaign, entries, sentence))
    else:
        write_bytes(
            given.out, tables.WRITERS[suffix]((ability_rows if given.abilities else party_rows)(campaign))
        )
    return 0


def chat(arguments: Sequence[str]) -> int:
    parser = Parser("chat", "Count each speaker's actions and dice in a chat log.")
    parser.add_argument("log", type=Path, metavar="LOG", help="HTML or plain text")
    parser.add_argument("--json", action="store_true")
    given = parser.read(arguments)
    log = chat_log.read_file(read_bytes(given.log), given.log.name)
    if doubt := words.not_understood(log.not_understood):
        print(doubt, file=sys.stderr)
    for die in (each for each in log.said if each.is_doubtful):
        print(f"{die.clock} {die.speaker}: {words.doubtful_one()}".strip(), file=sys.stderr)
    if given.json:
        speakers = {
            each.name: {"actions": each.actions, "long_actions": len(each.long_actions), "dice": each.dice}
            for each in log.speakers
        }
        print(json.dumps({"truncated": log.truncated, "speakers": speakers}))
        return 0
    for each in log.speakers:
        counts = words.speaker_counts(each.actions, len(each.long_actions), each.near_misses, each.dice)
        print(f"{each.name}: {counts}")
    if log.truncated:
        print(words.cut_short(), file=sys.stderr)
    return 0
