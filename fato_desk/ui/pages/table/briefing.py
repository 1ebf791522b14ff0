"""Where we were: what tonight's cast knows of the trama, whom it has met, and who arrives wounded."""

from collections.abc import Callable, Sequence
from functools import partial

from fato_desk.campaign.model.story_records import LastWound, Memo, Place
from fato_desk.campaign.roster import vitals
from fato_desk.campaign.secrets import knowledge
from fato_desk.campaign.secrets.knowledge import Knowable
from fato_desk.campaign.story import briefing
from fato_desk.campaign.story.trame import StorySoFar
from fato_desk.rules.gauges import Gauge
from fato_desk.ui.forms import story_lines
from fato_desk.ui.forms.story_text import StoryText
from fato_desk.ui.look import theme
from fato_desk.wording import days, gauge_lines
from fato_desk.wording import story as words
from fato_desk.wording.language import _, ngettext

_MOST_FACTS, _MOST_PNGS, _MOST_PLACES = 20, 10, 3  # the latest


def write_wounded(text: StoryText, wounds: Sequence[LastWound]) -> None:
    desk = text.desk

    def resting(*people: str) -> Callable[[], object]:
        rest = partial(vitals.rest, people=people)
        return partial(desk.run, rest, lambda step: desk.informed.emit(gauge_lines.rested(step.events)))

    text.heading(_("They arrive wounded"))
    if len(wounds) > 1:
        text.command(_("Rest them all"), resting(*(each.id for each in wounds)))
    for wound in wounds:
        sheet = text.campaign.sheet(wound.id)
        text.paragraph(above=4)
        text.write(f"{sheet.name}, Vitalità {sheet.level(Gauge.VITALITA)}/{sheet.maximum(Gauge.VITALITA)}")
        text.remark(" · " + _("last wound {when}", when=days.ago(wound.when.date())))
        text.command(_("Give a rest"), resting(wound.id))


def _knowers(text: StoryText, pgs: Sequence[str], knowing: Sequence[str]) -> str:
    if len(knowing) in (0, len(pgs)):
        return _("all of them") if knowing else _("none of them")
    return words.names(text.campaign, knowing)


def _write_fact(text: StoryText, fact: Knowable, pgs: Sequence[str], selected: Sequence[str]) -> None:
    text.paragraph(above=5)
    if isinstance(fact, Memo):
        text.memo(fact)
    else:
        text.write(words.fact_text(text.campaign, fact), theme.now.secret)
    knowing = [each for each in pgs if knowledge.knows(fact, each)]
    text.remark(" · " + _knowers(text, pgs, knowing), theme.now.good if knowing else "")
    if story_lines.ignorant_of(text.page, fact):
        text.paragraph(indent=theme.GAP)
        story_lines.write_offers(text, fact, selected)


def write(
    text: StoryText, story: StorySoFar, selected: Sequence[str], add_to_esito: Callable[[str], None]
) -> None:
    campaign, pgs = text.campaign, [each.id for each in briefing.cast(text.campaign)]
    earlier = [each for each in story.giocate if each.id != campaign.live_id]
    text.heading(_("Where we were"))
    text.paragraph(above=4)
    text.title(story.trama.id, story.trama.name)
    for last in earlier[-1:]:
        place = campaign.find(Place, last.place)
        text.remark(" · " + _("last time, {when}:", when=days.ago(last.day)) + " ")
        text.remark(", ".join((last.name, *([place.name] if place else ()))))
    veterans = {pg for each in earlier for pg in campaign.pgs_of(each)}
    if earlier and (new := [each for each in pgs if each not in veterans]):
        text.paragraph(above=4)
        people = words.names(campaign, new)
        text.write(ngettext("New to it: {people}.", "New to it: {people}.", len(new), people=people))
    if recap := text.desk.for_chat(lambda: words.recap(story, pgs)) if pgs else "":
        text.paragraph(above=5)
        text.button(_("Put a recap in the Esito"), partial(add_to_esito, recap), is_proposed=True)
        text.remark(" " + _("It has only what all of them know."))
    elif earlier:
        text.paragraph(above=4)
        text.remark(_("There is no recap, since nothing is known to all of them."))
    # The clues of a quest are offered by its scenes, until one has been found.
    facts = [each for each in story.facts if each.known_to or not (isinstance(each, Memo) and each.quest)]
    if facts:
        text.heading(_("Who knows what"))
    for fact in facts[-_MOST_FACTS:]:
        _write_fact(text, fact, pgs, selected)
    if met := [each for each in story.pngs if set(pgs) & set(story.have_met(each.id))]:
        text.heading(_("Whom they have met"))
    for png in met[:_MOST_PNGS]:
        text.paragraph(above=4)
        text.title(png.id, png.name)
        if cover := story.meetings[png.id][-1][1].cover:
            text.remark(" " + _("as «{name}»", name=cover), theme.now.secret)
        text.remark(" · " + _knowers(text, pgs, [each for each in pgs if each in story.have_met(png.id)]))
        places = campaign.existing(
            Place, dict.fromkeys(each.place or "" for _giocata, each in story.meetings[png.id])
        )
        text.remark("".join(f" · {each.name}" for each in places[-_MOST_PLACES:]))
