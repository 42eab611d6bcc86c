"""The families that there are, by unit and topic."""

from question_bank.bank.catalogue import Bank, built_in
from question_bank.bank.family import Family

__all__ = ["Bank", "Family", "built_in"]
