"""Telling a script with a slip in it from one whose figures were made up, or worked for another variant."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from decimal import Decimal
from itertools import combinations, islice

from question_bank.marking.digits import DIGIT_SLIPS
from question_bank.marking.held import Figure
from question_bank.marking.notation import Reading
from question_bank.marking.result import Status
from question_bank.marking.rows import ROW_SLIPS, name_rows
from question_bank.marking.slips import amounts_to
from question_bank.marking.verdict import Verdict
from question_bank.model.formula import formula
from question_bank.model.question import Question
from question_bank.model.rounding import for_reading, in_full, places_in, to_decimals
from question_bank.model.steps import Slip, Step, foundations
from question_bank.model.values import Undefined, Value, Values, cells

_INVENTED_AT = 3
# A guesser may work out the two means.
_WORKED_AT = 3
# Longer tables are pasted and not copied by hand, and the search grows with the square of their length.
_MOST_ROWS_SEARCHED = 40


Verdicts = Callable[[str], list[Verdict]]
"""Gives the verdict on each entry of a step."""
RestsOn = Mapping[str, set[str]]
"""As `foundations` gives it."""


def suspect_steps(question: Question, rests_on: RestsOn, entered: Collection[str], verdicts: Verdicts) -> list[str]:
    """The steps that make a script look invented, or none."""
    if len(entered) < 2:
        return []
    return _wrong_from_data(question, entered, verdicts) or _wrong_from_the_start(rests_on, entered, verdicts)


def _wrong_from_data(question: Question, entered: Collection[str], verdicts: Verdicts) -> list[str]:
    """The wrong steps that are worked straight from the data, if there are several and at least one is unexplained.

    A step that is explained only by a slip in a row or a digit counts as wrong, since those can fit by chance.
    """
    from_data = [name for name, columns in _columns_used(question).items() if columns and name in entered]
    if len(from_data) < _INVENTED_AT:
        return []
    unexplained = {name for name in from_data if not all(each.explained for each in verdicts(name))}
    by_chance = {name for name in from_data for each in verdicts(name) if may_be_chance(each.slip)}
    wrong = [name for name in from_data if name in unexplained | by_chance]
    return wrong if unexplained and len(wrong) >= _INVENTED_AT else []


def is_own_work(
    question: Question, suspects: Collection[str], verdicts: Verdicts, is_near_miss: Callable[[str], bool]
) -> bool:
    """Whether the right entries show that the suspects were worked from this data, and not copied or guessed.

    Variants may share a column, so each column behind a suspect needs a right entry of its own. A guesser may work out
    the means, so the right entries must also outnumber the suspects, unless most of those are near misses.
    """
    used = _columns_used(question)
    entered = [name for name, columns in used.items() if columns and verdicts(name)]
    right = [name for name in entered if all(each.status is Status.RIGHT for each in verdicts(name))]
    shown = {column for name in right for column in used[name]}
    if not all(used[name] and used[name] <= shown for name in suspects):
        return False
    return len(right) > len(suspects) or 2 * sum(map(is_near_miss, suspects)) > len(suspects)


def has_worked_the_data(question: Question, is_right: Callable[[str], bool]) -> bool:
    """Whether more than the means are right, from every column that the question uses."""
    used = {name: columns for name, columns in _columns_used(question).items() if columns}
    right = [columns for name, columns in used.items() if is_right(name)]
    return len(right) >= _WORKED_AT and set().union(*right) == set().union(*used.values())


def _columns_used(question: Question) -> dict[str, set[str]]:
    """The columns of data that each step is worked straight from."""
    data = {name for name, given in question.givens.items() if isinstance(given.value, tuple)}
    return {step.id: data.intersection(formula(step.routes[0]).names) for step in question.steps}


def may_be_chance(slip: Slip | None) -> bool:
    """Slips of a row or a digit are so many that one may fit a figure that came about in another way."""
    return slip is not None and slip.id in ROW_SLIPS | DIGIT_SLIPS


def _wrong_from_the_start(rests_on: RestsOn, entered: Collection[str], verdicts: Verdicts) -> list[str]:
    """Every opening figure is unexplained, and two have no input in common, so that no one slip spoilt both."""
    opening = [name for name in rests_on if name in entered and rests_on[name].isdisjoint(entered)]
    if any(each.explained for name in opening for each in verdicts(name)):
        return []
    return opening if any(rests_on[a].isdisjoint(rests_on[b]) for a, b in combinations(opening, 2)) else []


def miscopied_row(question: Question, values: Values, entries: Mapping[str, Sequence[Reading]]) -> Slip | None:
    """The one wrong figure in the data that would give all these entries. They come in order of working."""
    rests_on = foundations(question.steps)
    if any(isinstance(values[name], tuple) for name in entries):
        return None
    for name in question.givens:
        column = values[name]
        if not isinstance(column, tuple) or len(column) > _MOST_ROWS_SEARCHED:
            continue
        if not all(name in rests_on[wrong] for wrong in entries):
            continue
        for row in range(len(column)):
            try:
                figure = _figure_that_fits(question, values, entries, name, row)
            except Undefined:
                continue
            if figure is not None:
                said = f"{name} is taken as {for_reading(in_full(figure))} in {name_rows(question, [row], len(column))}"
                return Slip(id="row-miscopied", formulas=(), feedback=f"This is what you get when {said}.")
    return None


def _figure_that_fits(
    question: Question, values: Values, entries: Mapping[str, Sequence[Reading]], name: str, row: int
) -> Decimal | None:
    """Solves for the figure from the first entry, which is as a rule a total or a mean, and tries it on the rest."""
    column = cells(values[name])

    def reworked(figure: Decimal) -> Iterator[tuple[Step, Decimal]]:
        scope: dict[str, Value] = {**values, name: (*column[:row], figure, *column[row + 1 :])}
        for step in question.steps:
            scope[step.id] = formula(step.routes[0])(scope)
            if step.id in entries:
                yield step, cells(scope[step.id])[0]

    first, moved = next(reworked(column[row] + 1))
    key = cells(values[first.id])[0]
    if moved == key:
        return None
    places = max(map(places_in, column))
    figure = to_decimals(column[row] + (entries[first.id][0].value - key) / (moved - key), max(0, places))
    fitting = (
        any(amounts_to(step, reading.value, Figure.exactly(made)) for reading in entries[step.id])
        for step, made in islice(reworked(figure), len(entries))
    )
    return figure if all(fitting) else None
