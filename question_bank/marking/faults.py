"""What went wrong in a marked question, in words that can be counted across students."""

import tomllib
from functools import cache
from importlib.resources import files

from question_bank.marking.result import Result


@cache
def slip_words() -> dict[str, str]:
    return tomllib.loads((files("question_bank.families.common") / "slip-words.toml").read_text(encoding="utf-8"))


def slips_in(result: Result) -> list[str]:
    return list(dict.fromkeys(part.slip for part in result.parts.values() if part.slip and part.score < part.marks))


def missed_points_in(result: Result) -> list[str]:
    lost = (part for part in result.parts.values() if part.score < part.marks)
    return list(dict.fromkeys(reason.label for part in lost for reason in part.reasons or () if not reason.earned))
