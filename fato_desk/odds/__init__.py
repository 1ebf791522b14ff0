"""Exact odds, as fractions. The names exported here are public; the submodules are internal."""

from fato_desk.odds.public import check_odds, group_odds, opposed_odds, pool_odds

__all__ = ["check_odds", "group_odds", "opposed_odds", "pool_odds"]
