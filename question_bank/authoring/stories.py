"""What a question is about, so that a paper need not tell one story twice."""

from question_bank.writing.scope import Scope


class StoryTold(Exception):
    """This seed draws a story that the paper already has. Drawing on would not give what the seed alone gives."""


def stories_in(scope: Scope, family: str) -> set[str]:
    """A name for each scenario that has been drawn so far. Families that share a scenario give it the same name."""
    drawn = {f"{name} {value}" for name, value in scope.items() if name.startswith("scenario_of")}
    if "scenario" in scope:
        drawn.add(f"{family} {scope['scenario']}")
    # A recipe's scenario, or a case, is known by what it measures.
    if ("data" in scope or "case" in scope) and (measured := scope.variables.get("y") or scope.variables.get("x")):
        drawn.add(measured.name)
    return drawn
