"""The lines that several pages write: a thread, a clue to give, PE to report, a meeting."""

from collections.abc import Sequence
from datetime import date
from functools import partial

from fato_desk.campaign.model.draft import Step
from fato_desk.campaign.model.records import Giocata, PostDraft
from fato_desk.campaign.model.story_records import Meeting, Memo, Place
from fato_desk.campaign.roster import pe_reports
from fato_desk.campaign.roster.pe_reports import PeReport
from fato_desk.campaign.secrets import knowledge
from fato_desk.campaign.secrets.knowledge import Knowable
from fato_desk.campaign.story import memos, posts
from fato_desk.campaign.story.addresses import Address
from fato_desk.rules.character import Character
from fato_desk.ui.destinations import ToTable
from fato_desk.ui.forms.memos import MemoForm
from fato_desk.ui.forms.story_text import StoryText
from fato_desk.ui.look import theme
from fato_desk.ui.widgets.buttons import MenuItem, Run
from fato_desk.ui.widgets.page import Page
from fato_desk.wording import days, story
from fato_desk.wording.diary import who_knows
from fato_desk.wording.figures import signed
from fato_desk.wording.language import _

TICK_BOX = "□"


def editing(text: StoryText, memo: Memo) -> Run:
    return partial(MemoForm, text.page, memo.id)


def write_thread(text: StoryText, thread: Memo) -> None:
    colours = theme.now
    text.paragraph(above=5, indent=22, hanging=True)
    close = text.doing(partial(memos.edit, id=thread.id, is_thread=False))
    text.write(TICK_BOX, colours.muted, size=theme.HEADING, run=close, tip=_("Close it"))
    text.write("\t")
    text.memo(thread)
    text.write("  " * bool(thread.clock))
    for step in range(1, thread.clock + 1):
        move = text.doing(partial(memos.set_clock, id=thread.id, ticks=step - (step == thread.ticks)))
        tip = _("Step {n} of {all}", n=step, all=thread.clock)
        text.write("●" if step <= thread.ticks else "○", colours.accent, run=move, tip=tip)
    is_due = memos.is_due(thread, date.today())
    if when := (days.deadline(thread.due) if thread.due else _("its clock is full") if is_due else ""):
        text.chip(when, *((colours.alert, colours.down_fill) if is_due else (colours.muted, colours.block)))
    if thread.public or thread.known_to:
        text.remark("  " + who_knows(text.campaign, thread.public, thread.known_to))
    text.command(_("Edit, or set a date…"), editing(text, thread), colours.faint)


def _say_if_masked(page: Page, clue: Memo, readers: Sequence[str] = ()) -> None:
    if (masked := page.desk.audience().masked(clue.text, readers)) != clue.text:
        said = _(
            "A true name was replaced, so they read: “{text}”. Rewrite it if they should learn the name.",
            text=masked,
        )
        page.desk.said.emit(said)


def _whisper(page: Page, fact: Knowable, pgs: Sequence[str]) -> None:
    desk, to = page.desk, tuple(sorted(pgs))
    words = desk.for_chat(lambda: story.fact_text(page.campaign, fact))
    if isinstance(fact, Memo):
        words = desk.for_chat(partial(desk.audience().masked, words, to))
    if desk.run(partial(posts.whisper_fact, id=fact.id, pgs=to, text=words)):
        desk.go_to(ToTable(draft=PostDraft(posts.draft_id(page.campaign, Address(to)))))
        if isinstance(fact, Memo):
            _say_if_masked(page, fact, to)


def ignorant_of(page: Page, fact: Knowable) -> list[str]:
    return [each for each in knowledge.pgs_present(page.campaign) if not knowledge.knows(fact, each)]


def giving_to_all(page: Page, clue: Memo) -> Run:
    give = partial(knowledge.give_in_esito, id=clue.id, pgs=ignorant_of(page, clue))

    def given(step: Step) -> None:
        page.announce(step)
        _say_if_masked(page, clue)

    return partial(page.desk.run, give, given)


def whispers(page: Page, fact: Knowable, selected: Sequence[str] = ()) -> list[tuple[str, Run]]:
    """Offer each PG who is here and does not know it, and those selected together if they are several."""
    ignorant = ignorant_of(page, fact)
    together = [each for each in ignorant if each in selected]
    groups = [*([together] if len(together) > 1 else ()), *([each] for each in ignorant)]
    return [(story.names(page.campaign, each), partial(_whisper, page, fact, each)) for each in groups]


def giving_menu(page: Page, fact: Knowable) -> list[MenuItem]:
    """The truth behind a cover is never put in the Esito, which everyone reads."""
    items: list[MenuItem] = [(_("Whisper it to"), whispers(page, fact))]
    if isinstance(fact, Memo) and ignorant_of(page, fact):
        items.insert(0, (_("Give it to all present, in the Esito"), giving_to_all(page, fact)))
    return items


def write_offers(text: StoryText, fact: Knowable, selected: Sequence[str] = ()) -> None:
    if isinstance(fact, Memo) and ignorant_of(text.page, fact):
        text.command(_("to all, in the Esito"), giving_to_all(text.page, fact))
    if offers := whispers(text.page, fact, selected):
        text.write("  " + _("whisper to:"), theme.now.muted, size=theme.SMALL)
    for name, whisper in offers:
        text.command(name, whisper)


def write_report_commands(text: StoryText, report: PeReport) -> None:
    text.command(_("Copy the note for the gestione"), partial(text.desk.copy_for_gestione, report.entries))
    if report.is_waiting:
        text.command(
            "✓ " + _("Mark as reported"), text.doing(partial(pe_reports.mark_reported, report=report))
        )


def write_report(text: StoryText, report: PeReport) -> None:
    text.paragraph(above=5)
    text.remark(days.short(report.day) + "  ")
    if report.giocata:
        text.title(report.giocata.id, report.giocata.name)
        text.remark(" · ")
    names = {
        each.id: each.name
        for each in text.campaign.existing(Character, (each.character for each in report.entries))
    }
    totals = {id: sum(each.amount for each in report.entries if each.character == id) for id in names}
    text.write(", ".join(f"{names[id]} {signed(total)}" for id, total in totals.items()) + " PE")
    text.paragraph()
    write_report_commands(text, report)


def write_meeting(text: StoryText, png: Character, giocata: Giocata, meeting: Meeting) -> None:
    text.people(meeting.pgs)
    text.remark(f" · {days.short(giocata.day)}")
    if place := text.campaign.find(Place, meeting.place):
        text.remark(" · ")
        text.link(place.id, place.name, size=theme.BODY - 1)
    text.remark(" · " + _("as «{name}»", name=meeting.cover) if meeting.cover else "", theme.now.secret)
    text.remark(f" · {how}" if (how := story.parting(png, meeting)) else "")
