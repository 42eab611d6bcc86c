"""When a typed figure counts as a value."""

from collections.abc import Collection, Iterator
from decimal import ROUND_HALF_DOWN, ROUND_HALF_UP, Decimal
from itertools import islice, product

from question_bank.model.formula import attempt, formula
from question_bank.model.rounding import settle, to_decimals, to_figures, unit
from question_bank.model.steps import Step, resting_on_tables
from question_bank.model.table_reading import table_readings
from question_bank.model.values import Column, Value, Values, cells, shaped

# How far working from rounded inputs may drift when the student has not shown those inputs.
DRIFT = Decimal("0.0105")
MAX_COMBINATIONS = 200
_WIDEST_SHARE, _WIDEST_UNIT = Decimal("0.02"), Decimal("0.012")


def agrees(entry: Decimal, low: Decimal, high: Decimal, decimals: int | None, figures: int = 3) -> bool:
    """Is the entry an honest rounding of something from `low` to `high`? With no `decimals`, it must be exact."""
    low, high = settle(low), settle(high)
    allowed = 0 if decimals is None else unit(decimals)
    if low - allowed <= entry <= high + allowed:
        return True
    if decimals is None or not entry:
        return False
    nearest = min(max(entry, low), high)
    if abs(entry - nearest) * 10 > abs(entry):
        return False
    # Two decimals will do, or as many more as keep two figures.
    if entry in true_roundings(nearest, max(2, 1 - entry.adjusted())):
        return True
    kept = max(figures, len(entry.normalize().as_tuple().digits))
    return entry in true_roundings(nearest, kept - 1 - nearest.adjusted())


def true_roundings(value: Decimal, decimals: int) -> tuple[Decimal, Decimal]:
    """The two differ only for an exact half, which may honestly go either way."""
    return to_decimals(value, decimals, ROUND_HALF_UP), to_decimals(value, decimals, ROUND_HALF_DOWN)


def shorter_roundings(step: Step, key: Decimal) -> list[Decimal]:
    """The roundings of a key that are right although they stop before its last place, shortest first."""
    if step.exact or not key:
        return []
    decimals = step.decimals(key)
    stops = range(min(2, 1 - key.adjusted()), decimals)
    shorter = dict.fromkeys(each for places in stops for each in true_roundings(key, places))
    return [each for each in shorter if agrees(each, key, key, decimals, step.figures)]


def is_near(entry: Decimal, low: Decimal, high: Decimal) -> bool:
    """A quick test that passes wherever `agrees` could, even after drift."""
    reach = abs(entry) * _WIDEST_SHARE + _WIDEST_UNIT
    return low - reach <= entry <= high + reach


def roundings(value: Value) -> list[Value]:
    """The ways in which a figure is held between steps: to 2, 3 or 4 decimals, or to four figures."""
    if isinstance(value, tuple):
        return [shaped(way, value) for way in zip(*map(_roundings, value), strict=True)]
    return list(_roundings(value))


def _roundings(value: Decimal) -> Column:
    return to_decimals(value, 2), to_decimals(value, 3), to_decimals(value, 4), to_figures(value, 4)


def stays_close(drifted: Decimal, value: Decimal) -> bool:
    return abs(drifted - value) <= DRIFT * abs(value)


def from_rounded_keys(step: Step, values: Values, worked: Collection[str]) -> Iterator[Column]:
    """What each route gives when any of its `worked` inputs is rounded. Givens are never rounded."""
    for route in map(formula, step.routes):
        choices = [
            dict.fromkeys([values[name], *roundings(values[name])]) if name in worked else [values[name]]
            for name in route.names
        ]
        for inputs in islice(product(*choices), 1, MAX_COMBINATIONS):
            if result := attempt(route, dict(zip(route.names, inputs, strict=True)), like=values[step.id]):
                yield result


def from_tables(steps: Collection[Step], values: Values) -> dict[str, list[Column]]:
    """What each step that rests on a table comes to, for a student who reads every table in one way."""
    names = resting_on_tables(steps)
    resting = [step for step in steps if step.id in names]
    results: dict[str, dict[Column, None]] = {step.id: {} for step in resting}
    for way in sorted({way for step in resting for way in table_readings(step.routes[0])}):
        held = dict(values)
        for step in resting:
            route, key = table_readings(step.routes[0]).get(way, formula(step.routes[0])), values[step.id]
            result = attempt(route, held, like=key) or cells(key)
            held[step.id] = shaped(result, key)
            results[step.id][result] = None
    return {name: list(found) for name, found in results.items()}
