"""The names that a file can use without defining them: those of its data and of its variables."""

from collections.abc import Callable, Iterable
from decimal import Decimal
from functools import cache, lru_cache, partial
from operator import itemgetter
from typing import Any

from question_bank.model.blocks import Table
from question_bank.model.conventions import USUAL_CONVENTIONS, Conventions
from question_bank.model.dataset import Names
from question_bank.model.markup import literal
from question_bank.recipes.recipe import Recipe
from question_bank.writing.definitions import Fetched, as_value, given_as
from question_bank.writing.scope import Definition, Missing, Scope
from question_bank.writing.steps import usual_symbol

_names_of = lru_cache(maxsize=64)(Conventions.as_names)


def _convention(name: str, scope: Scope) -> Decimal | str:
    return _names_of(scope.conventions)[name]


FIXED_NAMES: dict[str, Definition] = {
    "own_data": Fetched(lambda scope: Decimal(scope.own_data is not None)),
    **{name: Fetched(partial(_convention, name)) for name in USUAL_CONVENTIONS.as_names()},
}

_FACTS: dict[str, Callable[[Names, str], str]] = {
    "name": lambda names, symbol: literal(names.name),
    "unit": lambda names, symbol: literal(names.unit),
    "units": lambda names, symbol: literal(names.unit or "units"),
    "heading": lambda names, symbol: literal(names.heading),
    "described": Names.described,
}


def variable_names(variables: Iterable[str], *, own: bool) -> dict[str, Definition]:
    """A file's `own` variable is the given of the same name."""

    def fact(variable: str, name: str, scope: Scope) -> str:
        if variable not in scope.variables:
            raise Missing(f"This data has no variable {variable}.", f"{variable}.{name}")
        return _FACTS[name](scope.variables[variable], usual_symbol(variable))

    named: dict[str, Definition] = {}
    for variable in variables:
        named |= {f"{variable}.{name}": Fetched(partial(fact, variable, name)) for name in _FACTS}
        if own:
            named[f"{variable}.values"] = Fetched(itemgetter(variable))
    return named


@cache
def data_names(recipe: type[Recipe], shown: tuple[str, ...]) -> dict[str, Definition]:
    def offered(name: str, scope: Scope) -> Any:
        value = recipe.offers[name](scope["data"], scope.draw)
        return value if type(value) is Table else as_value(value)

    named = variable_names(recipe.variables, own=False)
    named |= {name: Fetched(partial(offered, name)) for name in recipe.offers}
    named |= {name: given_as(f"{name}.values") for name in shown}
    return named | ({"n": given_as("data.n")} if "data.n" in named else {})
