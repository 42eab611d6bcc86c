"""The boxes for a question's scenarios."""

from copy import deepcopy

from question_bank.authoring.inheriting import tables_in
from question_bank.authoring.record import Raw
from quizapp.authoring.editor.controls import Action, Box, Group, box
from quizapp.authoring.editor.entries import append, removing
from quizapp.authoring.editor.typed import TEXT, Notation


def scenarios_group(raw: Raw, figures: Notation) -> Group | None:
    if not (every := tables_in(raw, "scenario")):
        return None
    groups = [
        Group(
            f"scenario{at}",
            f"Scenario {at}",
            [_detail(scenario, name, every, figures) for name in scenario],
            remove=removing(raw, "scenario", scenario) if len(every) > 1 else None,
            is_folded=at not in (1, len(every)),
        )
        for at, scenario in enumerate(every, 1)
    ]
    add = Action("Add a scenario", lambda: append(raw, "scenario", deepcopy(every[-1])))
    advice = "Each student gets one of these. Text and formulas use its details by their names."
    return Group("scenarios", "Scenarios", groups=groups, adds=[add], help=advice)


def _detail(scenario: Raw, name: str, every: list[Raw], figures: Notation) -> Box:
    """It is a figure if it is one in any scenario, so that a typing mistake does not turn it into text."""
    is_text = all(isinstance(each.get(name, ""), str) for each in every)
    made = box(scenario, name, f"{{{name}}}", TEXT if is_text else figures, needed=True, lines=1 if is_text else 0)
    if is_text:
        made.problem = ""
    elif made.value and isinstance(scenario[name], str):
        made.problem = "Give a number or a list, as the other scenarios do."
    return made
