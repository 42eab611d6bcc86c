"""The slips that can be made in any formula: leaving out one root, square or division."""

import ast
from collections.abc import Iterator
from copy import deepcopy
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from question_bank.model.formula import MAX_LENGTH, Formula, formula, function_of

_MOST = 5


class UsualSlip(NamedTuple):
    what: str
    formula: Formula


@lru_cache(maxsize=1024)
def usual_slips(route: str) -> tuple[UsualSlip, ...]:
    tree = formula(route).tree
    return tuple(islice(_each_left_out(tree), _MOST)) if len(ast.unparse(tree)) <= MAX_LENGTH else ()


def _each_left_out(tree: ast.expr) -> Iterator[UsualSlip]:
    for place, node in enumerate(ast.walk(tree)):
        if _without(node):
            copy = deepcopy(tree)
            yield _leaving_out(copy, list(ast.walk(copy))[place])


def _leaving_out(tree: ast.expr, target: ast.AST) -> UsualSlip:
    what, rest = _without(target) or ("", tree)

    class LeavingOut(ast.NodeTransformer):
        def visit(self, node: ast.AST) -> ast.AST:
            return rest if node is target else self.generic_visit(node)

    return UsualSlip(what, formula(ast.unparse(LeavingOut().visit(tree))))


def _without(node: ast.AST) -> tuple[str, ast.expr] | None:
    """What a node does that may be forgotten, and what is then left."""
    match node:
        case ast.Call(args=[inside]) if function_of(node) == "sqrt":
            return "a square root", inside
        case ast.BinOp(left=base, op=ast.Pow(), right=ast.Constant(value=2)):
            return "a square", base
        case ast.BinOp(left=dividend, op=ast.Div()):
            return "a division", dividend
    return None
