"""Tell what an import would change, in the spreadsheet's own columns."""

from collections.abc import Iterator

from fato_desk.campaign.model.state import Campaign
from fato_desk.exchange.sheets.abilities import ability_rows
from fato_desk.exchange.sheets.columns import CHARACTERS, PRIMARIES
from fato_desk.exchange.sheets.importing import ImportReport
from fato_desk.exchange.sheets.party import party_rows
from fato_desk.rules.abilities import Ability, Origine
from fato_desk.rules.names import fold, one_line
from fato_desk.wording.breakdowns import commas
from fato_desk.wording.language import _

_LISTS = (CHARACTERS["abilities"][0], CHARACTERS["items"][0])
_NAME = CHARACTERS["name"][0]
_ROLE = CHARACTERS["role"][0]
_LEADS = {names[0]: f"{names[1]} " for names in PRIMARIES.values()}


def _table(campaign: Campaign, of_abilities: bool) -> dict[str, dict[str, str]]:
    header, *rows = (ability_rows if of_abilities else party_rows)(campaign)
    return {fold(str(row[0])): dict(zip(map(str, header), map(str, row), strict=True)) for row in rows}


def _short(cell: str) -> str:
    return (text[:50] + "…" if len(text := one_line(cell)) > 50 else text) or "—"


def _change(column: str, before: str, after: str) -> str:
    if column not in _LISTS:
        return f"{column}: {_short(before)} → {_short(after)}"
    had, has = ([name for name in cell.rstrip(";").split("; ") if name] for cell in (before, after))
    kept = set(had) & set(has)
    parts = [
        f"{sign} {name}" for sign, names in (("−", had), ("+", has)) for name in names if name not in kept
    ]
    return f"{column}: {', '.join(parts) or _('in another order')}"


def lines(before: Campaign, after: Campaign, outcome: ImportReport) -> Iterator[str]:
    """What joins the catalogues comes first, since a slip of the pen would go unseen there."""
    for kind, catalogue in ((Ability, _("Abilities")), (Origine, _("Origini"))):
        added = [each.name for id, each in after.tables[kind].items() if id not in before.tables[kind]]
        if added and not outcome.of_abilities:
            yield "!  " + _("New in {catalogue}: {names}", catalogue=catalogue, names=", ".join(added[:40]))
    old, new = (_table(each, outcome.of_abilities) for each in (before, after))
    for row in sorted(outcome.rows, key=lambda row: (not row.events, row.new)):
        cells = new[fold(row.name)]
        if row.new:
            given = {
                column: cell
                for column, cell in cells.items()
                if column != _NAME and not (row.role and column == _ROLE) and cell not in ("", "0", "no")
            }
            brief = (_LEADS.get(column, f"{column} ") + _short(cell) for column, cell in given.items())
            yield f"+  {commas(row.name, row.role or '')}: {', '.join(brief)}"
        else:
            pairs = ((column, cell, cells[column]) for column, cell in old[fold(row.name)].items())
            changes = [f"\n      {_change(*each)}" for each in pairs if each[1] != each[2]]
            yield f"≠  {row.name}{''.join(changes)}" if row.events else f"=  {row.name}"


def of_known(before: Campaign, after: Campaign, outcome: ImportReport) -> Iterator[str]:
    """Tell only what changes in those who were there already."""
    changed = [each for each in outcome.rows if each.events and not each.new]
    return lines(before, after, outcome._replace(rows=changed)) if changed else iter(())
