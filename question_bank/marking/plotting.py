"""Marking points that were plotted on axes."""

import math
import re
from collections.abc import Mapping, Sequence

from question_bank.marking.choices import has_chosen
from question_bank.marking.notation import Unreadable, read_number
from question_bank.marking.result import PartResult, Status
from question_bank.model.parts import PointsPart

Point = tuple[float, float]

MAX_LENGTH = 1000
_HOW = "Give each point as (across, up), such as (2, 52) (3.5, 55)."


def read_points(text: str) -> list[Point]:
    """Brackets, semicolons or new lines part the points. With a decimal comma, put a space after the parting comma."""
    if len(text) > MAX_LENGTH:
        raise Unreadable(f"This is over {MAX_LENGTH:,} characters long. {_HOW}")
    points = []
    for piece in filter(None, (piece.strip(" ,\t\r") for piece in re.split(r"[();\n]", text))):
        numbers = re.split(r",\s+|\s+" if " " in piece else ",", piece.replace(" ,", ","))
        try:
            across, up = (float(read_number(number)[0].value) for number in numbers)
        except ValueError as error:
            raise Unreadable(f"“{piece[:30]}” is not a point. {_HOW}") from error
        if math.isinf(across) or math.isinf(up):
            raise Unreadable(f"“{piece[:30]}” is too far out to plot. {_HOW}")
        points.append((across, up))
    return list(dict.fromkeys(points))


def mark_points(part: PointsPart, answers: Mapping[str, str], *, follow_through: bool) -> PartResult:
    def result(share: float, status: Status, feedback: str, slip: str | None = None) -> PartResult:
        return PartResult(
            score=share * part.marks, marks=part.marks, status=status, feedback=feedback, key=part.key, slip=slip
        )

    try:
        plotted = read_points(answers[part.id])
    except Unreadable as reason:
        return result(0, Status.UNREADABLE, str(reason))
    mirrored = [(up, across) for across, up in plotted]
    swapped = _hits(part, mirrored) > _hits(part, plotted)
    if swapped and not (follow_through and has_chosen(answers, *part.swapped_by)):
        return result(
            0, Status.WRONG, "The coordinates are the wrong way round: across comes first.", "coordinates-swapped"
        )
    hits, due = _hits(part, mirrored if swapped else plotted), len(part.points)
    # Scattering extra points must not pay.
    extra = max(0, len(plotted) - due)
    if hits == due and not extra:
        followed = (Status.FOLLOWED_THROUGH, "Full marks: the points are right for the axes that you chose.")
        return result(1, *(followed if swapped else (Status.RIGHT, "Right.")))
    share = max(0, hits - extra) / due
    feedback = f"{hits} of the {due} points are in the right place." + (
        " Each extra point cancels one." if extra else ""
    )
    return result(share, Status.PARTIAL if share else Status.WRONG, feedback)


def _hits(part: PointsPart, plotted: Sequence[Point]) -> int:
    return sum(
        any(abs(x - across) < part.across.step / 2 and abs(y - up) < part.up.step / 2 for across, up in plotted)
        for x, y in part.points
    )
