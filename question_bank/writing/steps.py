"""A step as a file declares it. Naming one brings in the steps that it rests on."""

import re
from collections.abc import Callable, Mapping
from decimal import Decimal
from functools import cached_property, lru_cache
from itertools import repeat
from typing import ClassVar, Literal

from pydantic import Field

from question_bank.marking.tolerance import agrees, from_rounded_keys, from_tables, is_near, stays_close
from question_bank.model.formula import Formula, FormulaError, attempt
from question_bank.model.markup import sentence_case
from question_bank.model.record import Entry, OneOrMore
from question_bank.model.rounding import decimals_for, to_decimals, unit
from question_bank.model.steps import Bounds, Slip, Step, resting_on_tables
from question_bank.model.values import Column, Value, Values, cells, charge
from question_bank.writing.expressions import Expression, StepFormula, evaluate, expression, holds, kept, numbers
from question_bank.writing.scope import Definition, FileFault, Missing, NoValue, Scope
from question_bank.writing.usual_slips import usual_slips
from question_bank.writing.wording import BoxWords, Symbol, Words

_Settings = tuple[tuple[float | None, float | None, str] | None, bool, int, float | None, bool, bool]
_Slip = tuple[str, tuple[str, ...], str, str | None]

_WIDEST_UNIT = unit(2)
_GREEK = "alpha beta gamma delta theta lambda mu nu pi rho sigma tau phi chi"


@lru_cache(maxsize=1024)
def usual_symbol(name: str) -> str:
    """Such as b_{yx} for b_yx, σ for sigma, and upright words for a longer name."""
    first, _, index = name.partition("_")
    if len(first) > 1 and first not in _GREEK.split():
        return rf"\text{{{name.replace('_', ' ')}}}"
    letter = first if len(first) == 1 else f"\\{first}"
    if len(index) > 1:
        index = "{" + index.replace("_", ",") + "}"
    return f"{letter}_{index}" if index else letter


@lru_cache(maxsize=1024)
def _called(name: str, label: str) -> str:
    """A name such as answer3 was made up by the editor, and a short label says more."""
    is_made_up = re.fullmatch(r"(?:answer|step)\d+", name)
    if is_made_up and len(label) <= 40 and re.fullmatch(r"[^\W_][^\W_]+(?: [^\W_]+){0,4}", label):
        return label
    return name


def renamed(text: str, names: Mapping[str, str]) -> str:
    return re.sub(r"\b[^\W\d]\w*\b(?!\s*\()", lambda found: names.get(found[0], found[0]), text)


class SlipEntry(Entry):
    what = "slip"

    name: str = Field(default="", max_length=60)
    formula: OneOrMore[StepFormula] = Field(min_length=1, max_length=5)
    say: Words
    always: bool = False
    """Figures are drawn again until this slip can be told from the key."""

    @cached_property
    def called(self) -> str:
        return self.name or "-".join(re.findall(r"\w+", self.say.text.lower()))[:60]


class Limits(Entry):
    what = "pair of limits"

    least: Expression | None = None
    most: Expression | None = None
    because: str = Field(max_length=200)

    def on(self, scope: Values) -> tuple[float | None, float | None, str]:
        """They are worked out from the keys, and never from a student's figures."""
        least, most = (float(numbers(end, scope)[0]) if end else None for end in (self.least, self.most))
        return least, most, self.because


class StepEntry(Entry, Definition):
    what = "step"
    is_step: ClassVar[bool] = True

    label: Words | None = None
    symbol: Symbol | None = None
    formula: OneOrMore[StepFormula] = Field(min_length=1, max_length=8)
    """Each way to work it out. One that needs something not to be had is left out."""
    slips: tuple[SlipEntry, ...] = Field(default=(), max_length=12)
    usual_slips: bool = False
    """Leaving out one root, square or division is a slip too."""
    limits: Limits | Literal[False] = False
    exact: bool = False
    precision: int = Field(default=3, ge=2, le=3)
    within: Expression | None = None
    rounded_like: Expression | None = None
    """The places that will do for this larger figure will do for the step, as for the two ends of an interval."""
    either_sign: bool = False
    size_will_do: Expression | None = None
    unit: Words | None = None
    box: BoxWords | None = None
    hint: Words | None = None

    @cached_property
    def _fixed_settings(self) -> _Settings | None:
        """None if they depend on the figures."""
        ends = (self.limits.least, self.limits.most) if self.limits else ()
        formulas = filter(None, (*ends, self.within, self.size_will_do))
        varies = self.rounded_like or any(each.names or each.branches for each in formulas)
        return None if varies else self._settings_on({})

    def _settings(self, scope: Scope) -> _Settings:
        return self._fixed_settings or self._settings_on(scope)

    def _settings_on(self, scope: Values) -> _Settings:
        limits = self.limits.on(scope) if self.limits else None
        within = float(numbers(self.within, scope)[0]) if self.within else None
        if within is not None and within <= 0:
            raise FileFault("within must be more than 0.", "within")
        if self.rounded_like and not within:
            within = _last_place_of(numbers(self.rounded_like, scope)[0], numbers(self.formula[0], scope)[0])
        size_will_do = bool(self.size_will_do and holds(self.size_will_do, scope))
        return limits, self.exact, self.precision, within, self.either_sign, size_will_do

    def value(self, scope: Scope, name: str) -> Value:
        routes, obstacles = [], []
        for route in [kept(route, scope) if route.branches else route for route in self.formula]:
            if obstacle := _obstacle(route, scope):
                obstacles.append(obstacle)
            else:
                routes.append(route)
        if not routes and isinstance(obstacles[0], Missing) and not any(isinstance(o, NoValue) for o in obstacles):
            raise obstacles[0]
        if not routes:
            raise NoValue(name, next(str(each) for each in obstacles if isinstance(each, NoValue)))
        try:
            value: Value = evaluate(routes[0], scope)
        except NoValue as error:
            raise NoValue(name, error.why) from None
        if self.either_sign and min(cells(value)) < 0:
            raise FileFault("With either_sign, the formula must give the size, and never a negative.", "either_sign")
        label = self.label.fill(scope) if self.label else sentence_case(name.replace("_", " "))
        symbol = self.symbol.maths(scope) if self.symbol else usual_symbol(_called(name, label))
        texts = tuple([each.text for each in routes])
        scope.steps[name] = _step(self._settings(scope), name, label, symbol, texts, ())
        return value

    def ask(self, scope: Scope, name: str, reports: Mapping[str, str]) -> Step:
        """The step, with those of its slips that can be told from its key on these figures."""
        count = len(cells(scope[name]))
        step, slips = scope.steps[name], []
        if not (self.slips or self.usual_slips or step.slips):
            return step
        seen: list[Column] = []
        passes = _passing(step, scope)

        def stands_out(result: Column) -> bool:
            """From the key, and from every slip that was tried before it."""
            if any(map(_look_alike, seen, repeat(result))):
                return False
            seen.append(result)
            return not all(map(passes, range(count), result))

        for slip in self.slips:
            formulas = []
            for route in slip.formula:
                # A slip such as "-t" is of the step's own value, which the marker has not yet got.
                route = kept(_with_value_of(route, name, step.routes[0]) if name in route.names else route, scope)
                result = None if _obstacle(route, scope) else attempt(route, scope)
                if result and len(result) != count:
                    raise FileFault(f"The slip “{route.text}” must give as many figures as {name} has.", route.text)
                if result and stands_out(result):
                    formulas.append(route.text)
            if slip.always:
                scope.prefer(bool(formulas), "its slip gives the right answer", slip.formula[0].text)
            if formulas:
                slips.append((slip.called, tuple(formulas), slip.say.plain(scope), reports.get(slip.called)))
        for what, wrong in usual_slips(step.routes[0]) if self.usual_slips else ():
            result = attempt(wrong, scope)
            if result and len(result) == count and stands_out(result):
                said = f"This is what you get when {what} is left out."
                slips.append((f"left-out-{what.replace(' ', '-')}", (wrong.text,), said, f"left out {what}"))
        scope.steps[name] = _step(self._settings(scope), name, step.label, step.symbol, step.routes, tuple(slips))
        return scope.steps[name]


@lru_cache(maxsize=4096)
def _step(
    settings: _Settings, name: str, label: str, symbol: str, routes: tuple[str, ...], slips: tuple[_Slip, ...]
) -> Step:
    """Most questions of a family have the very same steps."""
    limits, exact, figures, within, either_sign, size_will_do = settings
    return Step(
        id=name,
        label=label,
        symbol=symbol,
        routes=routes,
        slips=tuple(Slip(id=slip, formulas=texts, feedback=said, report=report) for slip, texts, said, report in slips),
        bounds=Bounds(low=limits[0], high=limits[1], check=limits[2]) if limits else None,
        exact=exact,
        figures=figures,
        within=within,
        either_sign=either_sign,
        size_will_do=size_will_do,
    )


def _last_place_of(larger: Decimal, own: Decimal) -> float | None:
    """How far off the shortest right rounding of the larger figure may be, if one of the step's own is longer."""

    def fewest_places(value: Decimal) -> int:
        return min(max(2, 1 - value.adjusted()), max(0, 2 - value.adjusted()))

    # Half of that place, and a little for a rounded critical value.
    return float(Decimal("0.6") * unit(fewest_places(larger))) if fewest_places(larger) < fewest_places(own) else None


@lru_cache(maxsize=1024)
def _with_value_of(route: Formula, name: str, text: str) -> Formula:
    try:
        return expression(renamed(route.text, {name: f"({text})"}))
    except FormulaError as error:
        raise FileFault(
            f"This slip is too long with {name} written out in it. Use earlier steps.", route.text
        ) from error


def _obstacle(route: Formula, scope: Scope) -> Missing | NoValue | None:
    """Works out the route's inputs, and gives the reason if one of them cannot be had."""
    for name in route.names:
        try:
            value = scope[name]
        except (Missing, NoValue) as obstacle:
            # With its traceback, it would hold the whole question in a cycle.
            return obstacle.with_traceback(None)
        if type(value) is not Decimal and not isinstance(value[0] if isinstance(value, tuple) else value, Decimal):
            raise FileFault(
                f'“{name}” is not a number. To draw a list, write one formula: "[whole(1, 6), 4]".',
                route.text,
            )
    return None


def _passing(step: Step, scope: Scope) -> Callable[[int, Decimal], bool]:
    """Whether the marker would take a value for a cell of the step."""
    keys, is_tabled = cells(scope[step.id]), step.id in resting_on_tables(scope.steps.values())
    from_rounded: list[Column] = []
    tabled: list[Column] = []

    def passes(cell: int, value: Decimal) -> bool:
        key = keys[cell]
        if step.is_within(value, key):
            return True
        is_far = step.exact or not is_near(value, key, key)
        if is_far and not is_tabled:
            return bool(value == key)
        places, entry = None if step.exact else step.decimals(key), to_decimals(value, step.decimals(value))
        if is_tabled and not tabled:
            tabled.extend(from_tables(scope.steps.values(), scope)[step.id])
        # The marker also lets each table be read in its own way, which moves a result by a little.
        slack = 0 if places is None else unit(places)
        if any(agrees(entry, read[cell] - slack, read[cell] + slack, places, step.figures) for read in tabled):
            return True
        if is_far:
            return bool(value == key)
        if agrees(entry, key, key, places, step.figures):
            return True
        if not from_rounded:
            from_rounded.extend(from_rounded_keys(step, scope, [*scope.steps]))
        charge(10 * len(from_rounded))
        points = (made[cell] for made in from_rounded if stays_close(made[cell], key))
        return any(agrees(entry, point, point, places, step.figures) for point in points)

    return passes


def _look_alike(first: Column, second: Column) -> bool:
    """Within a unit in the last place, so that a typed figure could be either."""
    if abs(first[0] - second[0]) > _WIDEST_UNIT:
        return False
    for a, b in zip(first, second, strict=True):
        if (gap := abs(a - b)) > _WIDEST_UNIT or gap > unit(min(decimals_for(a), decimals_for(b))):
            return False
    return True


def in_order(steps: Mapping[str, Step]) -> tuple[Step, ...]:
    """Each step after all that its formulas and slips use."""
    ordered: dict[str, Step] = {}
    for name in steps:
        _place(name, (), steps, ordered)
    return tuple(ordered.values())


def _place(name: str, waiting: tuple[str, ...], steps: Mapping[str, Step], ordered: dict[str, Step]) -> None:
    if name in waiting:
        raise FileFault(f"A slip of {name} uses {waiting[-1]}, which is worked out later. Use earlier steps.", name)
    if name not in ordered:
        for needed in steps[name].mentions:
            if needed in steps and needed not in ordered:
                _place(needed, (*waiting, name), steps, ordered)
        ordered[name] = steps[name]
