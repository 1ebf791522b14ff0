"""The manual's guide, read in the window one topic at a time."""

import re
from functools import cache

from PySide6.QtWidgets import QWidget

from fato_desk import paths
from fato_desk.ui.widgets.layout import row
from fato_desk.ui.widgets.lists import Listed, NameList
from fato_desk.ui.widgets.markdown import MarkdownPane
from fato_desk.ui.widgets.overlays import Popover
from fato_desk.wording.language import _, current_language

_FILES = {"it": "guida.md", "en": "guide.md"}


@cache
def _topics_in(language: str) -> dict[str, str]:
    text = paths.manual(_FILES[language]).read_text(encoding="utf-8")
    without_pictures = re.sub(r"(?m)^!\[.*\n", "", text)
    without_links = re.sub(r"\[([^][]+)\]\([^()]+\)", r"\1", without_pictures)
    _how_to_install, *parts = re.split(r"(?m)^###? (.+)\n", without_links)
    return dict(zip(parts[::2], parts[1::2], strict=True))


def topics() -> dict[str, str]:
    """Return each topic's Markdown by its heading."""
    return _topics_in(current_language())


class GuideForm(Popover):
    WIDTH = 1000

    def __init__(self, page: QWidget, topic: str = "") -> None:
        super().__init__(page, _("Guide"), _("Close"), about=None)
        self.topics, self.text = NameList(_("Topics")), MarkdownPane(_("Guide"))
        self.topics.offer([Listed(each, each) for each in topics()], topic or next(iter(topics())))
        self.topics.setFixedWidth(11 * self.fontMetrics().height())
        self.topics.picked.connect(self._show_topic)
        self._show_topic(self.topics.read())
        self.open(row(self.topics, (self.text, 1)), self.topics, height=900)

    def _show_topic(self, topic: str | None) -> None:
        if topic:
            self.text.present(f"## {topic}\n{topics()[topic]}")

    def accept(self) -> None:
        self.dismiss()
