"""A prepared Test's exact odds, over every party that may come."""

from collections import Counter
from fractions import Fraction
from math import comb

from fato_desk.campaign.model.quest_records import Prepared, Takers
from fato_desk.campaign.model.state import Campaign
from fato_desk.campaign.quests.expected_party import ExpectedParty
from fato_desk.campaign.rolls import prepared_tests
from fato_desk.odds import exact, reverse
from fato_desk.odds.exact import SIDES


class PreparedOdds:
    def __init__(self, campaign: Campaign, prepared: Prepared, party: ExpectedParty) -> None:
        self._prepared, self._party = prepared, party
        self._meant = prepared_tests.group_size(campaign, prepared, party.sheets)
        self.group = min(party.size, self._meant)
        self.least = prepared_tests.should_pass(prepared, self.group)
        groups = [[each] for each in party.sheets] if party.is_drawn else [party.sheets]
        self.takers = [
            each for group in groups for each in prepared_tests.who_takes(campaign, prepared, group)
        ]
        self.checks = [check for _sheet, check in self.takers]

    def at(self, cd: int) -> Fraction:
        """Return the chance that the group passes at that CD."""
        if not self._party.is_drawn:
            return reverse.chance_at(self.checks, self.least, cd)
        ways = self._with_the_best(cd) if self._prepared.takers is Takers.BEST else self._with_enough(cd)
        return ways / comb(len(self._party.sheets), self._party.size)

    def _with_the_best(self, cd: int) -> Fraction:
        """One is the best of those who come if it comes, and nobody better does."""
        others, size = len(self._party.sheets) - 1, self._party.size
        ranked = enumerate(sorted(self.checks, key=lambda each: -each.target))
        return sum(
            (exact.success_at(each, cd) * comb(others - n, size - 1) for n, each in ranked), Fraction(0)
        )

    def _with_enough(self, cd: int) -> Fraction:
        size, bystanders = self._party.size, len(self._party.sheets) - self._meant
        faces = [int(exact.success_at(each, cd) * SIDES) for each in self.checks]
        ways = Counter({(0, 0): 1})  # by how many of those whom it is for come, and how many pass
        for good in faces + [0] * (self._meant - len(faces)):  # those who are down count as failing
            for (come, passes), count in list(ways.items()):
                if come < size:
                    ways[come + 1, passes + 1] += count * good
                    ways[come + 1, passes] += count * (SIDES - good)
        enough = (
            Fraction(count * comb(bystanders, size - come), SIDES**come)
            for (come, passes), count in ways.items()
            if passes >= prepared_tests.should_pass(self._prepared, come)
        )
        return sum(enough, Fraction(0))
