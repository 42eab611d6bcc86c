"""The numeric core: every bivariate quantity, at full precision."""

from question_bank.stats.analysis import QUANTITIES, Analysis, analyse
from question_bank.stats.ranks import average_ranks, lowest_ranks

__all__ = ["QUANTITIES", "Analysis", "analyse", "average_ranks", "lowest_ranks"]
