"""Remembering results for as long as one script is being marked."""

from collections.abc import Callable, Hashable
from functools import wraps
from typing import Any, Protocol, TypeVar, TypeVarTuple

Arguments = TypeVarTuple("Arguments")
Found = TypeVar("Found")


class _Remembers(Protocol):
    memory: dict[Hashable, Any]


Owner = TypeVar("Owner", bound=_Remembers)


def memoised(method: Callable[[Owner, *Arguments], Found]) -> Callable[[Owner, *Arguments], Found]:
    """Keeps a method's results in its object's `memory`.

    A `functools.cache` of a bound method would hold its object, which could then be freed only as garbage.
    """

    @wraps(method)
    def recall(owner: Owner, *arguments: *Arguments) -> Found:
        if (key := (method, arguments)) not in owner.memory:
            owner.memory[key] = method(owner, *arguments)
        found: Found = owner.memory[key]
        return found

    return recall
