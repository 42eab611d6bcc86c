"""Making a step of each figure that students look up in a table or take to one, so that rounding it is allowed for.

So normal_above((x - mean) / sd) is read as a step z, and then normal_above(z).
"""

import ast
from copy import deepcopy

from question_bank.authoring.inheriting import table_in, tables_in
from question_bank.authoring.lint import strings_in
from question_bank.authoring.record import Raw
from question_bank.model.formula import MAX_LENGTH, Formula, function_of
from question_bank.writing.expressions import expression

_NAME = "table_value_"
_SYMBOLS = {"normal": "z", "t": "t", "chi2": r"\chi^2", "f": "F"}


def with_table_values(raw: Raw) -> Raw:
    """For one case of a file that has been checked. Its solution also shows each step of its own that has no box."""
    # Shared steps have their working set out already, and `using` could not reach a name inside a new step.
    if "use" in raw or any(text == "using" or text.startswith(_NAME) for text in strings_in(raw)):
        return raw
    raw, found = deepcopy(raw), dict[str, Raw]()
    steps = table_in(raw, "step")
    parts = [part for section in tables_in(raw, "section") for part in tables_in(section, "part")]
    versions = [version for part in parts for version in tables_in(part, "version")]
    for step in (each for each in (*steps.values(), *parts, *versions) if "formula" in each):
        if (unpacked := [_unpacked(text, found) for text in _formulas(step)]) != _formulas(step):
            step["formula"] = unpacked
    steps |= {step.pop("name"): step for step in found.values()}
    if not any("explain" in part for part in parts):
        _show_working(parts, steps)
    return raw | {"step": steps} if steps else raw


def was_unpacked(route: Formula) -> bool:
    """Only a file's own formulas ever are."""
    return any(name.startswith(_NAME) for name in route.names)


def _formulas(step: Raw) -> list[str]:
    given = step.get("formula", [])
    return list(map(str, given if isinstance(given, list) else [given]))


def _is_worked_out(node: ast.expr) -> bool:
    return any(isinstance(inner, ast.BinOp) for inner in ast.walk(node))


def _unpacked(text: str, found: dict[str, Raw]) -> str:
    whole = expression(text)

    def as_step(node: ast.expr, distribution: str, label: str) -> ast.Name:
        symbol = _SYMBOLS[distribution]
        earlier = sum(step["symbol"].partition("_")[0] == symbol for step in found.values())
        new = {"name": f"{_NAME}{len(found) + 1}", "formula": ast.unparse(node), "label": label, "precision": 2}
        new["symbol"] = f"{symbol}_{{{earlier + 1}}}" if earlier else symbol
        return ast.Name(found.setdefault(ast.unparse(node), new)["name"])

    class Unpacking(ast.NodeTransformer):
        def visit_Call(self, node: ast.Call) -> ast.expr:
            self.generic_visit(node)
            distribution, _, use = function_of(node).replace("p_of_t", "t_above").partition("_")
            if distribution in _SYMBOLS and use == "inverse" and node is not tree:
                return as_step(node, distribution, "Critical value")
            if distribution in _SYMBOLS and use in ("above", "below") and _is_worked_out(node.args[0]):
                node.args[0] = as_step(
                    node.args[0], distribution, "Standard score" if distribution == "normal" else "Test statistic"
                )
            return node

    # A step that only one branch needs may have no value in the others. A long formula could become too long.
    if whole.branches or len(ast.unparse(whole.tree)) > MAX_LENGTH // 2:
        return text
    tree = deepcopy(whole.tree)
    unpacked = ast.unparse(Unpacking().visit(tree))
    return text if unpacked == ast.unparse(whole.tree) else unpacked


def _show_working(parts: list[Raw], steps: Raw) -> None:
    shown = {part.get("name") for part in parts}

    def unshown(step: Raw) -> list[str]:
        """Each after those that it rests on."""
        # Where there is a choice of formulas or branches, a step that is not needed may have no value.
        routes = list(map(expression, _formulas(step)))
        wanted = routes[0].names if len(routes) == 1 and not routes[0].branches else ()
        names = []
        for name in wanted:
            if name in steps and name not in shown:
                shown.add(name)
                names += [*unshown(steps[name]), name]
        return names

    for part in (each for each in parts if each.get("worked", True) and "version" not in each):
        if names := unshown(part):
            part["explain"] = [{"work": names[-30:]}]
