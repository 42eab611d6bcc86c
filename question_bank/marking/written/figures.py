"""Comparing the numbers in an answer with the question's own."""

from collections.abc import Mapping
from decimal import Decimal
from typing import Literal

from question_bank.marking.written.tokens import Token
from question_bank.marking.written.variables import Variables
from question_bank.model.formula import Scope, Undefined, cells, formula
from question_bank.model.record import FormulaText, Record
from question_bank.model.rounding import decimals_for, to_decimals

_LOOSEST = Decimal("0.1")
_STEP_REACH = 25


class Figure(Record):
    """A number to look for. Its tag goes on each number of the same size, whatever the sign."""

    value: FormulaText
    measures: Literal["X", "Y", "proportion"] | None = None
    exact: bool = False
    step: str | None = None
    """For a rate: the tag for a stated step in x. The amount that matches that step gets the figure's own tag."""


def tag_figures(tokens: list[Token], figures: Mapping[str, Figure], values: Scope, variables: Variables) -> None:
    numbers = [(place, token) for place, token in enumerate(tokens) if token.sizes]
    for tag, figure in figures.items() if numbers else ():
        try:
            size = abs(cells(formula(figure.value)(values))[0])
        except Undefined:
            continue
        for _, token in numbers:
            if _quotes(token, size, figure, variables):
                token.tags.add(tag)
        if figure.step:
            for index, (place, step) in enumerate(numbers):
                nearby = numbers[max(0, index - 3) : index] + numbers[index + 1 : index + 4]
                for other_place, amount in nearby:
                    steps = (count for count in _sizes(step, "X", variables) if count not in (0, 1))
                    scaled = (_quotes(amount, size * count, figure, variables) for count in steps)
                    if abs(other_place - place) <= _STEP_REACH and tag not in step.tags and any(scaled):
                        step.tags.add(figure.step)
                        amount.tags.add(f"SCALED_{tag}")


def _sizes(token: Token, measures: str | None, variables: Variables) -> list[Decimal]:
    if measures == "proportion":
        hundredths = [size / 100 for size in token.sizes]
        if "PERCENT" in token.tags:
            return hundredths
        # With no % sign, 81 is a percentage and 0.81 a proportion. A bare 1 is neither.
        return [size if size < 1 else size / 100 for size in token.sizes if size != 1]
    return variables.sizes(token, measures) if measures else list(token.sizes)


def _quotes(token: Token, value: Decimal, figure: Figure, variables: Variables) -> bool:
    """A true rounding within 10%, of the value or of the value as it is displayed."""
    for size in _sizes(token, figure.measures, variables):
        if size == value:
            return True
        if figure.exact or abs(size - value) > _LOOSEST * value:
            continue
        decimals = -int(size.normalize().as_tuple().exponent)
        displayed = to_decimals(value, decimals_for(value))
        if "FRACTION" in token.tags or size in (to_decimals(value, decimals), to_decimals(displayed, decimals)):
            return True
    return False
