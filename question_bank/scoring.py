"""Marking a whole question, under whichever method and convention scores best."""

import math
from collections.abc import Mapping
from itertools import product

from question_bank.errors import InputError
from question_bank.kinds import kind_of
from question_bank.marking.result import PartResult, Result, Rules, Status
from question_bank.marking.soundness import check_question
from question_bank.marking.work import Work
from question_bank.model.parts import Part
from question_bank.model.question import Question
from question_bank.model.steps import Convention
from question_bank.model.values import MARKING_ALLOWANCE, Undefined, Values, metered
from question_bank.render.maths import to_text

USUAL_RULES = Rules()


@metered(MARKING_ALLOWANCE)
def mark(question: Question, answers: Mapping[str, str], rules: Rules = USUAL_RULES) -> Result:
    """`answers` maps a part's id to what the student typed."""
    check_question(question)
    known = [part.id for part in question.all_parts]
    if unknown := [name for name in answers if name not in known]:
        raise InputError(f"This question has no part {unknown[0]!r}. Its parts are: {', '.join(known)}.")
    answers = {name: text for name, text in answers.items() if text.strip()}
    # A method whose boxes are all empty was not the student's, and would score by implied working alone.
    used = {part.method for part in question.all_parts if part.id in answers}
    methods: list[str | None] = [method.id for method in question.methods if method.id in used]
    results = []
    try:
        ways = [(convention, _values(question, convention)) for convention in question.conventions or [None]]
        for method, (convention, values) in product(methods or [question.usual_method], ways):
            results.append(_result(Work(question, answers, rules, method, convention, values)))
            if results[-1].score == question.marks:
                break
    except RecursionError as error:
        raise InputError("This question's steps or formulas are nested too deeply to mark.") from error
    # Of equal scores, the one that names more slips tells the student more.
    return max(results, key=lambda result: (result.score, sum(bool(part.slip) for part in result.parts.values())))


def _values(question: Question, convention: Convention | None) -> Values:
    try:
        values = question.values(convention)
        for part in question.all_parts:
            kind_of(part).check(part, values)
    except (Undefined, IndexError) as error:
        raise InputError(f"This question cannot be worked out from its own figures ({error}).") from error
    return values


def _result(work: Work) -> Result:
    results = {part.id: _marked(part, work) for part in work.parts}
    if work.rules.follow_through:
        for part in work.parts:
            results |= _following_from(part, work, results)
    return Result(
        score=min(round(math.fsum(result.score for result in results.values()), 10), work.question.marks),
        marks=work.question.marks,
        parts=results,
        method=work.method,
        convention=work.convention.id if work.convention else None,
    )


def _following_from(source: Part, work: Work, results: Mapping[str, PartResult]) -> dict[str, PartResult]:
    """The parts that do better on the student's own version of a given, such as the side of their alternative."""
    restated = kind_of(source).restated(source, work.answers[source.id], work) if source.id in work.answers else {}
    if not restated:
        return {}
    own = {name: value for name, value in restated.items() if name in work.question.givens}
    if all(work.values[name] == value for name, value in own.items()):
        return {}
    as_they_have_it = Convention(id="", label="", givens=(work.convention.givens if work.convention else {}) | own)
    try:
        values = work.question.values(as_they_have_it)
    except Undefined:
        return {}
    theirs = Work(work.question, work.answers, work.rules, work.method, as_they_have_it, values)
    better = {}
    for part in (each for each in work.parts if each is not source):
        if (result := _marked(part, theirs)).score > results[part.id].score:
            status = Status.FOLLOWED_THROUGH if result.status.credited else result.status
            feedback = f"Marked by your own version of “{to_text(source.label)}”. {result.feedback}"
            changes = {"status": status, "feedback": feedback, "key": results[part.id].key}
            better[part.id] = result.model_copy(update=changes)
    return better


def _marked(part: Part, work: Work) -> PartResult:
    kind, answer = kind_of(part), work.answers.get(part.id)
    return kind.mark(part, answer, work) if answer else kind.mark_blank(part, work)
