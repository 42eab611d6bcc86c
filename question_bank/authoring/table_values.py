"""Making a step of each figure that students look up in a table or take to one, so that rounding it is allowed for.

So normal_above((x - mean) / sd) is read as a step z, and then normal_above(z).
"""

import ast
from copy import deepcopy

from question_bank.authoring.inheriting import table_in, tables_in
from question_bank.authoring.record import Raw
from question_bank.model.formula import function_of
from question_bank.writing.expressions import expression

_SYMBOLS = {"normal": "z", "t": "t", "chi2": r"\chi^2", "f": "F"}


def with_table_values(raw: Raw) -> Raw:
    """For one case of a file that has been checked. Its solution also shows each step of its own that has no box."""
    if "use" in raw:
        # What it shares has its working set out already.
        return raw
    raw, found = deepcopy(raw), dict[str, Raw]()
    steps = table_in(raw, "step")
    parts = [part for section in tables_in(raw, "section") for part in tables_in(section, "part")]
    for step in (each for each in (*steps.values(), *parts) if "formula" in each):
        if (unpacked := [_unpacked(text, found) for text in _formulas(step)]) != _formulas(step):
            step["formula"] = unpacked
    steps |= {step.pop("name"): step for step in found.values()}
    if not any("explain" in part for part in parts):
        _show_working(parts, steps)
    return raw | {"step": steps} if steps else raw


def _formulas(step: Raw) -> list[str]:
    given = step.get("formula", [])
    return list(map(str, given if isinstance(given, list) else [given]))


def _unpacked(text: str, found: dict[str, Raw]) -> str:
    whole = expression(text)

    def as_step(node: ast.expr, distribution: str, label: str) -> ast.Name:
        symbol = _SYMBOLS[distribution]
        earlier = sum(step["symbol"].partition("_")[0] == symbol for step in found.values())
        new = {"name": f"table_value_{len(found) + 1}", "formula": ast.unparse(node), "label": label, "precision": 2}
        new["symbol"] = f"{symbol}_{{{earlier + 1}}}" if earlier else symbol
        return ast.Name(found.setdefault(ast.unparse(node), new)["name"])

    class Unpacking(ast.NodeTransformer):
        def visit_Call(self, node: ast.Call) -> ast.expr:
            self.generic_visit(node)
            distribution, _, use = function_of(node).replace("p_of_t", "t_above").partition("_")
            if distribution in _SYMBOLS and use == "inverse" and node is not tree:
                return as_step(node, distribution, "Critical value")
            if distribution in _SYMBOLS and use in ("above", "below") and isinstance(node.args[0], ast.BinOp):
                node.args[0] = as_step(
                    node.args[0], distribution, "Standard score" if distribution == "normal" else "Test statistic"
                )
            return node

    # A step that only one branch needs may have no value in the others.
    if whole.branches:
        return text
    tree = deepcopy(whole.tree)
    unpacked = ast.unparse(Unpacking().visit(tree))
    return text if unpacked == ast.unparse(whole.tree) else unpacked


def _show_working(parts: list[Raw], steps: Raw) -> None:
    shown = {part.get("name") for part in parts}

    def unshown(step: Raw) -> list[str]:
        """Each after those that it rests on."""
        wanted = [
            name for text in _formulas(step)[:1] if not expression(text).branches for name in expression(text).names
        ]
        names = []
        for name in wanted:
            if name in steps and name not in shown:
                shown.add(name)
                names += [*unshown(steps[name]), name]
        return names

    for part in (each for each in parts if each.get("worked", True)):
        if names := unshown(part):
            part["explain"] = [{"work": names[-30:]}]
