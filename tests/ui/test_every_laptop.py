"""Nothing overlaps or is cut, on any page of a 1366×768 laptop with its text at up to 200%.

The text size scales the whole window, so larger text is the same as a smaller window.
"""

import pytest
from PySide6.QtTest import QTest

from fato_desk.ui.forms.belongings import BelongingsForm
from fato_desk.ui.forms.effects import EffectForm
from fato_desk.ui.forms.reports import SheetReportForm
from fato_desk.ui.forms.training import TrainingForm
from fato_desk.ui.pages.characters.abilities_form import AbilitiesForm
from fato_desk.ui.shell.pages import NAMES
from tests.ui.fato import settle
from tests.ui.fit import misfits
from tests.ui.tour import tour_of

SIZES = {"100%": (1366, 680), "150%": (910, 470), "200%": (683, 350), "beside the chat": (640, 500)}
every_size = pytest.mark.parametrize("size", SIZES.values(), ids=SIZES)


def faults_along(fato, places):
    """Return each fault, with the first place that shows it."""
    found = {}
    for place in places:
        if fato.space:
            fato.wait_for_forecasts()
        QTest.qWait(1)
        settle()
        for fault in misfits(fato.window):
            found.setdefault(fault, place)
    return "\n".join(f"{place}: {fault}" for fault, place in found.items())


@every_size
@pytest.mark.parametrize("page", NAMES)
def test_every_view_of_a_page_fits(fato, page, size):
    fato.launch(demo=True, language="it", size=size)
    faults = faults_along(fato, tour_of(fato, page))
    assert not faults, faults
    assert fato.window.size().toTuple() == size


@every_size
def test_the_welcome_and_an_empty_campaign_fit(fato, size):
    def places():
        yield "welcome"
        fato.window.create_campaign("Prova")
        for page in NAMES:
            fato.space.show_page(page)
            yield page

    fato.launch(language="it", size=size)
    faults = faults_along(fato, places())
    assert not faults, faults


@every_size
def test_every_form_fits_over_a_page(fato, size):
    def places():
        fato.space.show_page("characters")
        for open_form in (fato.open_search, fato.show_keys, fato.open_preferences):
            open_form()
            yield open_form.__name__
            fato.escape()
        for form in (
            lambda: EffectForm(fato.page, lambda: ["dorrek"]),
            lambda: AbilitiesForm(fato.page, "dorrek"),
            lambda: BelongingsForm(fato.page, lambda: ["dorrek"], list),
            lambda: TrainingForm(fato.page, "dorrek"),
            lambda: SheetReportForm(fato.page, "dorrek"),
        ):
            yield type(form()).__name__
            fato.escape()

    fato.launch(demo=True, language="it", size=size)
    faults = faults_along(fato, places())
    assert not faults, faults
