"""Generate and mark questions in bivariate statistics. Nothing here uses a web framework, a database or a clock."""

from question_bank.errors import InputError
from question_bank.families.family import TOPICS, Family, list_families
from question_bank.families.generate import generate
from question_bank.marking.result import Result, Rules, Status
from question_bank.model.dataset import Dataset
from question_bank.model.question import Question
from question_bank.scoring import mark
from question_bank.stats import analyse

__all__ = [
    "TOPICS",
    "Dataset",
    "Family",
    "InputError",
    "Question",
    "Result",
    "Rules",
    "Status",
    "analyse",
    "generate",
    "list_families",
    "mark",
]
