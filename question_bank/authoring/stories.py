"""What a question is about, so that a paper need not tell one story twice."""

from question_bank.writing.scope import Scope


class StoryTold(Exception):
    """This seed draws a story that the paper already has. Drawing on would not give what the seed alone gives."""


def stories_in(scope: Scope, family: str) -> set[str]:
    """A name for each scenario that has been drawn so far. Families that share a scenario give it the same name."""
    if scope.own_data:
        # A teacher's data has only the one story, so there is no other to look for.
        return set()
    drawn = {f"{name} {scope[name]}" for name in scope if name.startswith("scenario_of")}
    if "scenario" in scope:
        drawn.add(f"{family} {scope['scenario']}")
    # A recipe's scenario, or a case, is known by what it measures.
    if ("data" in scope or "case" in scope) and (measured := scope.variables.get("y") or scope.variables.get("x")):
        drawn.add(measured.name)
    return drawn
