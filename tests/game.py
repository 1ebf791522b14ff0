"""A campaign on disk, driven through its operations as the window drives it."""

import sys
from datetime import datetime, timedelta

import pytest

from fato_desk.campaign.model.draft import Draft
from fato_desk.campaign.model.records import Giocata
from fato_desk.campaign.roster import characters, vitals
from fato_desk.campaign.story import posts
from fato_desk.campaign.story.addresses import EVERYONE
from fato_desk.campaign.table import giocate
from fato_desk.exchange import reports
from fato_desk.exchange.chat import chat_log, table_paste
from fato_desk.exchange.document import as_plain
from fato_desk.rules.character import Character, Role
from fato_desk.rules.characteristics import Scores
from fato_desk.rules.gauges import Gauge
from fato_desk.rules.refusal import Refusal
from fato_desk.store import file
from fato_desk.store.journal import Filter
from fato_desk.wording import esito
from fato_desk.wording.journal import search_words, sentence
from fato_desk.wording.refusals import explain

PARTY = (
    Character("dorrek", "Dorrek", scores=Scores(8, 5, 8, 4, 5, 4), damage="1d6+FOR"),
    Character("ilvara", "Ilvara", scores=Scores(4, 7, 6, 9, 6, 5)),
    Character("teodrin", "Teodrin", scores=Scores(6, 8, 5, 5, 6, 5), psionico=True),
    Character("brigante", "Brigante", Role.PNG, scores=Scores(6, 5, 4, 5, 4, 3), damage="1d6"),
)
PGS = ["dorrek", "ilvara", "teodrin"]


class Game:
    def __init__(self, path):
        self.file = file.CampaignFile(path, search_words)
        self.dice = []
        self.days_ago = 0  # on which its steps are made

    @classmethod
    def with_party(cls, path):
        file.create(path)
        game = cls(path)
        for character in PARTY:
            game.do(characters.create, character)
        return game

    @property
    def campaign(self):
        return self.file.campaign

    def reopen(self):
        self.file.close()
        self.file = file.CampaignFile(self.file.path, search_words)

    def roll_die(self, sides):
        return self.dice.pop(0) if self.dice else 1

    def do(self, operation, *args, overrule=False, **kwargs):
        draft = Draft(self.campaign, self.roll_die, datetime.now().astimezone() - timedelta(self.days_ago))
        operation(draft, *args, **kwargs)
        return self.file.commit(draft.step(overrule=overrule))

    def refused(self, operation, *args, **kwargs):
        """The refusal's code, once it is seen to change nothing and to have a sentence."""
        before = self.snapshot()
        with pytest.raises(Refusal) as caught:
            self.do(operation, *args, **kwargs)
        assert self.snapshot() == before
        assert "{" not in explain(caught.value)
        return caught.value.code

    def snapshot(self):
        return {kind: dict(table) for kind, table in self.campaign.tables.items()}

    def start(self, name="Guado", people=PGS):
        self.do(giocate.start, name, people)

    def hurt(self, character, amount, gauge=Gauge.VITALITA, **kwargs):
        return self.do(vitals.change_gauge, [character], gauge, str(amount), **kwargs).entries[0]

    def heal(self, character, amount, gauge=Gauge.VITALITA, **kwargs):
        return self.hurt(character, amount, gauge, gain=True, **kwargs)

    def level(self, character, gauge=Gauge.VITALITA):
        return self.campaign.sheet(character).level(gauge)

    def named(self, name):
        return next(each.id for each in self.campaign.all(Character) if each.name == name)

    def effects(self, character):
        return self.campaign.get(Character, character).state.names

    def lines(self):
        latest, giocata = self.file.latest, self.campaign.live_id
        return esito.lines(self.campaign, latest.since_last_post(giocata), latest.newest_first(giocata))

    def untold(self):
        return [line.text for line in self.lines() if line.ticked and not line.is_moved]

    def post(self, prose=""):
        post = esito.compose(prose, self.lines())
        text, story, giveaways = post.text, post.story, post.sure_giveaways
        return self.do(posts.post, text, story, EVERYONE, giveaways)

    def paste(self, *lines):
        log = chat_log.read_text("\n".join(lines), "", [each.name for each in PARTY], is_pasted=True)
        latest = self.file.journal.around_a_paste({each.time for each in log.lines}, of_any_day=False)
        results = []
        self.do(lambda draft: results.append(table_paste.take(draft, log, latest)))
        return results[0]

    def flip(self, words):
        """Untick the last line under the Esito that holds those words, or tick it again."""
        return self.do(esito.flip, [line for line in self.lines() if words in line.text][-1])

    def report(self, id, *, dice=True):
        journal, giocata = self.file.journal, self.campaign.get(Giocata, id)
        entries, fixes = journal.of_giocata(id), journal.corrections()
        return reports.resoconto(self.campaign, giocata, entries, fixes, dice=dice)

    def resoconto(self, id):
        return as_plain(self.report(id).blocks)

    def seated(self):
        return [self.campaign.sheet(each).name for each in self.campaign.at_table()]

    def said(self, count=1, **wanted):
        return [sentence(entry) for entry in self.file.journal.page(Filter(**wanted), count)]


deletes_an_open_file = pytest.mark.skipif(sys.platform == "win32", reason="Windows does not allow it")
