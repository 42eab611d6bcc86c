"""Applying a rubric to an answer, and saying why each point was or was not earned."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from decimal import Decimal

from question_bank.errors import InputError
from question_bank.marking.held import Figure
from question_bank.marking.result import Accepted, PartResult, PointResult, Status
from question_bank.marking.written.doubts import Finding, doubts
from question_bank.marking.written.elsewhere import OtherStudy
from question_bank.marking.written.patterns import ParsedAnswer
from question_bank.marking.written.reading import Said, parsed, says, what_is_said
from question_bank.marking.written.rubric import ALWAYS, Case, RubricPoint, rubric
from question_bank.model.formula import formula
from question_bank.model.parts import TextPart
from question_bank.model.rounding import shown
from question_bank.model.values import Undefined, cells

MAX_LENGTH = 2000
TOO_LONG = f"This answer is over {MAX_LENGTH:,} characters long, so it cannot be marked. Shorten it."

Figures = Mapping[str, Decimal]


def mark_text(
    part: TextPart,
    text: str,
    keys: Figures,
    own_figures: Callable[[], Mapping[str, Figure]],
    *,
    asked: Sequence[str],
    accepted: Sequence[Accepted] = (),
    others: Sequence[OtherStudy] = (),
) -> PartResult:
    """Marks by the keys and, if that loses marks, by the student's own figures. `asked` is the question text."""
    keys = _with_settings(part, keys)
    points = _points(part, keys)
    if not text or len(text) > MAX_LENGTH:
        return PartResult(
            score=0,
            marks=part.marks,
            status=Status.UNREADABLE if text else Status.BLANK,
            feedback=TOO_LONG if text else "Left blank.",
            key=part.key,
            points=dict.fromkeys(part.points, False),
            review=bool(text),
        )
    said = what_is_said(part, text, asked, others)
    result = _mark(part, points, said, keys, accepted)
    if result.status is Status.RIGHT:
        return result
    theirs = own_figures()
    own = {**keys, **{name: figure.value for name, figure in theirs.items()}}
    if own == keys:
        return result
    from_error = any(figure.from_error for figure in theirs.values())
    followed = _mark(part, points, said, own, accepted)
    # After a slip, advice that fits the student's own figure is the less confusing.
    if followed.score < result.score or (followed.score == result.score and not from_error):
        return result
    if not from_error:
        return followed
    status = Status.FOLLOWED_THROUGH if followed.status is Status.RIGHT else followed.status
    return followed.model_copy(
        update={"status": status, "feedback": f"Marked by your own figures. {followed.feedback}"}
    )


def _with_settings(part: TextPart, figures: Figures) -> Figures:
    return {**rubric(part.rubric).settings, **figures, "points_asked": Decimal(len(part.points))}


def _points(part: TextPart, figures: Figures) -> list[RubricPoint]:
    declared = rubric(part.rubric)
    points = {point.id: point for point in declared.point}
    if not (part.points.keys() <= points.keys() and set(declared.parameters) <= part.figures.keys()):
        raise InputError(f"The points or figures of part {part.id!r} do not fit the rubric {part.rubric!r}.")
    asked = (points[name] for name in part.points)
    return [_labelled(each, figures) for each in asked]


def _labelled(point: RubricPoint, figures: Figures) -> RubricPoint:
    label = _case(point, figures).label if any(case.label for case in point.case) else ""
    return point.model_copy(update={"label": label}) if label else point


def _mark(
    part: TextPart, points: list[RubricPoint], said: Said, figures: Figures, accepted: Sequence[Accepted]
) -> PartResult:
    answer = parsed(part, said, figures)
    fill = _Fill(part, figures)
    findings, reasons = [], []
    for point in points:
        phrases = [each.phrase for each in accepted if (each.part, each.point) == (part.id, point.id)]
        if spans := says(part, answer, phrases):
            findings.append(
                Finding(point.model_copy(update={"shaky": (), "sure": (), "unsure": ()}), made=True, undone=False)
            )
            reasons.append(
                PointResult(
                    id=point.id,
                    label=point.label,
                    marks=part.points[point.id],
                    earned=True,
                    spans=spans,
                    rule="accepted by the teacher",
                )
            )
            continue
        case = _case(point, figures)
        finding = _finding(point, case, answer)
        findings.append(finding)
        reasons.append(_reason(finding, case, answer, part.points[point.id], fill))
    if all(finding.earned for finding in findings):
        return PartResult.of_points(part, reasons, list(doubts(answer, findings, misconceived=False, elsewhere=False)))
    seen = [
        misconception
        for misconception in rubric(part.rubric).misconception
        if _holds(misconception.when, figures) and any(map(answer.places, misconception.shown_by))
    ]
    remarks = [misconception.feedback.format_map(fill) for misconception in seen]
    slip = seen[0].id if seen else None
    if said.heaped:
        remarks.append("A list of keywords earns nothing: say what you mean in a sentence.")
    if other := said.elsewhere:
        remarks.append(f"It is about {other.x} and {other.y}, and this question is about {fill['x']} and {fill['y']}.")
        slip = "other-study"
    if said.copied and not any(finding.earned for finding in findings):
        remarks.append("Repeating the question earns nothing.")
    doubted = doubts(answer, findings, misconceived=bool(seen), elsewhere=bool(said.elsewhere))
    return PartResult.of_points(part, reasons, list(doubted), remarks, slip)


def _finding(point: RubricPoint, case: Case, answer: ParsedAnswer) -> Finding:
    made, undone = all(map(answer.places, case.needs)), any(map(answer.places, case.lost_by))
    # In a long answer, one stray sentence does not cancel what several others say.
    prevails = made and undone and answer.sentences_with(case.needs[:1]) > max(1, answer.sentences_with(case.lost_by))
    return Finding(point, made, undone, prevails)


def point_labels(part: TextPart) -> dict[str, str]:
    """A label may depend on the settings, which a part holds as plain figures."""
    fixed = {name: formula(text) for name, text in part.figures.items() if not formula(text).names}
    settings = _with_settings(part, {name: cells(each({}))[0] for name, each in fixed.items()})
    return {point.id: point.label for point in _points(part, settings)}


def point_guidance(part: TextPart, figures: Figures) -> list[tuple[float, str]]:
    """Each point's marks, and what an answer must do for them."""
    figures = _with_settings(part, figures)
    return [
        (part.points[point.id], _case(point, figures).missing.format_map(_Fill(part, figures)))
        for point in _points(part, figures)
    ]


class _Fill(dict[str, str]):
    """What feedback may name. Few answers need a figure, so each is written out only when it is looked up."""

    def __init__(self, part: TextPart, figures: Figures) -> None:
        super().__init__(part.names)
        self._figures = figures

    def __missing__(self, name: str) -> str:
        return shown(self._figures[name])


def _case(point: RubricPoint, figures: Figures) -> Case:
    for case in point.case[:-1]:
        if _holds(case.when, figures):
            return case
    return point.case[-1]


def _holds(condition: str, figures: Figures) -> bool:
    try:
        return condition == ALWAYS or bool(formula(condition)(figures))
    except (Undefined, KeyError):
        return False


def _reason(finding: Finding, case: Case, answer: ParsedAnswer, marks: float, fill: Mapping[str, str]) -> PointResult:
    deciding: Iterable[str] = case.needs if finding.earned else filter(answer.places, case.lost_by)
    evidence = [answer.evidence(name) for name in deciding]
    taken_back = "Your answer makes this point but also goes against it. " if finding.made else ""
    return PointResult(
        id=finding.point.id,
        label=finding.point.label,
        marks=marks,
        earned=finding.earned,
        feedback="" if finding.earned else taken_back + case.missing.format_map(fill),
        spans=tuple(sorted({(token.start, token.end) for _, tokens in evidence for token in tokens})),
        rule="; ".join(rule for rule, _ in evidence) or None,
    )
