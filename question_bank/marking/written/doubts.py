"""Reasons for the marker to distrust its own mark."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from question_bank.marking.written.patterns import ParsedAnswer
from question_bank.marking.written.rubric import RubricPoint

_SUBSTANTIAL = 18
_MANY_UNKNOWN = 0.3
_LETTERS_OF_A_WORD = 8


class Finding(NamedTuple):
    """What an answer does about one point."""

    point: RubricPoint
    made: bool
    undone: bool
    """Something in the answer goes against the point."""
    prevails: bool = False
    """It is both made and undone, but several sentences make it, and fewer go against it."""

    @property
    def earned(self) -> bool:
        return self.made and (self.prevails or not self.undone)


def doubts(answer: ParsedAnswer, findings: Sequence[Finding], *, misconceived: bool, elsewhere: bool) -> Iterator[str]:
    if not all(finding.earned for finding in findings):
        yield from _of_the_whole(answer, findings, misconceived=misconceived, elsewhere=elsewhere)
    for finding in findings:
        point = finding.point
        if finding.made and finding.undone:
            yield f"It gives mixed signals on “{point.label}”."
        elif any(map(answer.places, point.unsure)):
            yield f"“{point.label}” turns on words that the marker does not know."
        elif finding.earned and _is_loose(point, answer):
            yield f"“{point.label}” was given on loose wording."
        elif not (finding.made or finding.undone) and any(map(answer.places, point.attempted)):
            yield f"It may make the point “{point.label}” in other words."


def _of_the_whole(
    answer: ParsedAnswer, findings: Sequence[Finding], *, misconceived: bool, elsewhere: bool
) -> Iterator[str]:
    """For an answer that has lost marks."""
    words = [token for token in answer.tokens if token.is_word]
    unknown = sum(len(token.word) for token in words if "UNKNOWN" in token.tags or "FOREIGN" in token.tags)
    if unknown >= _LETTERS_OF_A_WORD and unknown >= _MANY_UNKNOWN * sum(len(token.word) for token in words):
        yield "Many of its words are unknown. It may be in another language."
    if elsewhere:
        yield "It seems to be about another study."
    understood = misconceived or elsewhere or any(finding.made or finding.undone for finding in findings)
    if not understood and len(words) >= _SUBSTANTIAL:
        yield "It is a substantial answer, and little of it matched."


def _is_loose(point: RubricPoint, answer: ParsedAnswer) -> bool:
    return any(map(answer.places, point.shaky)) or bool(point.sure and not any(map(answer.places, point.sure)))
