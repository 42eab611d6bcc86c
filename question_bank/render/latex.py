"""Printing a formula as LaTeX, with symbols or with the numbers put in."""

import ast
import re
from collections.abc import Callable
from functools import cache

from question_bank.model.formula import formula, function_of
from question_bank.model.functions import FUNCTIONS
from question_bank.model.markup import latex_number

_SUM, _PRODUCT, _POWER, _ATOM = range(4)
_Printed = tuple[str, int]

_RELATIONS: dict[type[ast.AST], str] = {
    ast.Lt: "<",
    ast.LtE: r"\leq",
    ast.Gt: ">",
    ast.GtE: r"\geq",
    ast.Eq: "=",
    ast.NotEq: r"\neq",
    ast.And: r"\text{ and }",
    ast.Or: r"\text{ or }",
}
_ARGUMENT = re.compile(r"(\()?#(\d)(?(1)\))")


def to_latex(text: str, name: Callable[[str], str], total: Callable[[ast.expr], str] | None = None) -> str:
    """`name` prints each name. With `total`, a function of a column is printed as its value, if it has one."""
    return _Printer(name, total).print(formula(text).tree)[0]


def _bracketed(latex: str) -> str:
    return rf"\left({latex}\right)" if r"\frac" in latex else f"({latex})"


class _Printer:
    def __init__(self, name: Callable[[str], str], total: Callable[[ast.expr], str] | None) -> None:
        self._name, self._total = name, total
        # A product or a function may print an operand twice, which would double the work at each level.
        self.print = cache(self._print)

    def _print(self, node: ast.expr) -> _Printed:
        match node:
            case ast.Name(id=name):
                return self._leaf(self._name(name))
            case ast.UnaryOp(op=ast.Not(), operand=operand):
                return rf"\text{{not }}{self._at_least(_PRODUCT, operand)}", _SUM
            case ast.UnaryOp(operand=operand):
                return f"-{self._at_least(_PRODUCT, operand)}", _SUM
            case ast.BinOp(left=left, op=ast.Add() | ast.Sub() as op, right=right):
                sign = "+" if isinstance(op, ast.Add) else "-"
                return f"{self.print(left)[0]} {sign} {self._at_least(_PRODUCT, right)}", _SUM
            case ast.BinOp(left=ast.Call(func=ast.Name(id="sign")) as sign_of, op=ast.Mult(), right=right):
                mark = r"\pm " if not self._total else "-" if self._total(sign_of).startswith("-") else "+"
                return mark + self._at_least(_PRODUCT, right), _SUM
            case ast.BinOp(left=left, op=ast.Mult(), right=right):
                return self._product(self._at_least(_PRODUCT, left), self._at_least(_PRODUCT, right)), _PRODUCT
            case ast.BinOp(left=left, op=ast.Div(), right=right):
                return rf"\frac{{{self.print(left)[0]}}}{{{self.print(right)[0]}}}", _POWER
            case ast.BinOp(left=left, op=ast.Pow(), right=right):
                return f"{{{self._at_least(_ATOM, left)}}}^{{{self.print(right)[0]}}}", _POWER
            case ast.Compare(left=left, ops=tests, comparators=others):
                sides = (
                    f" {_RELATIONS[type(test)]} {self.print(side)[0]}" for test, side in zip(tests, others, strict=True)
                )
                return self.print(left)[0] + "".join(sides), _SUM
            case ast.BoolOp(op=connective, values=tests):
                return _RELATIONS[type(connective)].join(self._at_least(_PRODUCT, test) for test in tests), _SUM
            case ast.List(elts=items):
                return f"({', '.join(self.print(item)[0] for item in items)})", _ATOM
            case ast.Call():
                return self._call(node)
        return latex_number(ast.unparse(node).replace("e+", "e")), _ATOM

    def _call(self, node: ast.Call) -> _Printed:
        function = FUNCTIONS[function_of(node)]
        if function.of_columns and self._total and (value := self._total(node)):
            return self._leaf(value)
        arguments = [self.print(argument)[0] for argument in node.args]
        if not function.latex:
            return rf"\text{{{function.name.replace('_', ' ')}}}" + _bracketed(", ".join(arguments)), _POWER
        if function.latex.endswith(" #1"):
            return function.latex.replace("#1", self._at_least(_PRODUCT, node.args[0])), _PRODUCT

        def put_in(found: re.Match[str]) -> str:
            argument = arguments[int(found[2]) - 1]
            return _bracketed(argument) if found[1] else argument

        is_enclosed = function.latex.startswith((r"\sqrt", r"\left", r"\binom"))
        return _ARGUMENT.sub(put_in, function.latex), _ATOM if is_enclosed else _POWER

    @staticmethod
    def _leaf(latex: str) -> _Printed:
        if latex.startswith("-"):
            return latex, _SUM
        return latex, _PRODUCT if r"\sum" in latex or r"\times" in latex else _POWER if "^" in latex else _ATOM

    def _at_least(self, binding: int, node: ast.expr) -> str:
        latex, binds = self.print(node)
        return latex if binds >= binding else _bracketed(latex)

    def _product(self, left: str, right: str) -> str:
        if left == right and r"\times" not in left:
            return f"{{{left if left.isalnum() or left[0] == '(' else _bracketed(left)}}}^{{2}}"
        if self._total or right.lstrip("{")[0].isdigit():
            return rf"{left} \times {right}"
        return rf"{left} \, {right}"
