"""Printing a formula as LaTeX, with symbols or with the numbers put in."""

import ast
import re
from collections.abc import Callable
from functools import cached_property, lru_cache

from question_bank.model.formula import formula, function_of
from question_bank.model.functions import FUNCTIONS
from question_bank.model.markup import latex_number
from question_bank.model.rounding import in_full

# How tightly a piece of LaTeX binds, loosest first. One that binds less tightly than its place needs is bracketed.
_TEST, _SUM, _QUOTIENT, _PRODUCT, _POWER, _ATOM = range(6)
_Printed = tuple[str, int]
"""LaTeX, and how tightly it binds."""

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
_OPEN_SUM = re.compile(r"\\(sum|prod) [^()]*$|^\\(sum|prod) ")


def to_latex(text: str, name: Callable[[str], str], total: Callable[[ast.expr], str] | None = None) -> str:
    """`name` prints each name. With `total`, a function of a column is printed as its value, if it has one."""
    return _Printer(name, total).print(formula(text).tree)[0]


def _bracketed(latex: str) -> str:
    return rf"\left({latex}\right)" if r"\frac" in latex else f"({latex})"


@lru_cache(maxsize=4096)
def _constant(node: ast.expr) -> str:
    return latex_number(in_full(float(ast.unparse(node)), at_most=20))


class _Printer:
    def __init__(
        self, name: Callable[[str], str], total: Callable[[ast.expr], str] | None, *, is_small: bool = False
    ) -> None:
        self._name, self._total, self._is_small = name, total, is_small
        # A product or a function may print an operand twice, which would double the work at each level.
        self._printed: dict[ast.expr, _Printed] = {}

    def print(self, node: ast.expr) -> _Printed:
        if node not in self._printed:
            self._printed[node] = self._print(node)
        return self._printed[node]

    @cached_property
    def _small(self) -> "_Printer":
        """For subscripts and powers, where a stacked fraction would be too small to read."""
        return self if self._is_small else _Printer(self._name, self._total, is_small=True)

    def _print(self, node: ast.expr) -> _Printed:
        match node:
            case ast.Name(id=name):
                return self._leaf(self._name(name))
            case ast.UnaryOp(op=ast.Not(), operand=operand):
                return rf"\text{{not }}{self._at_least(_PRODUCT, operand)}", _TEST
            case ast.UnaryOp(operand=operand):
                return f"-{self._at_least(_PRODUCT, operand)}", _SUM
            case ast.BinOp(left=left, op=ast.Add() | ast.Sub() as op, right=right):
                sign = "+" if isinstance(op, ast.Add) else "-"
                return f"{self._at_least(_SUM, left)} {sign} {self._at_least(_QUOTIENT, right)}", _SUM
            case ast.BinOp(left=ast.Call(func=ast.Name(id="sign")) as sign_of, op=ast.Mult(), right=right):
                mark = r"\pm "
                if self._total:
                    mark = "-" if self._total(sign_of).startswith("-") else "+"
                return mark + self._at_least(_PRODUCT, right), _SUM
            case ast.BinOp(left=left, op=ast.Mult(), right=right):
                return self._product(left, right), _PRODUCT
            case ast.BinOp(left=left, op=ast.Div(), right=right) if self._is_small:
                return f"{self._at_least(_PRODUCT, left)}/{self._at_least(_POWER, right)}", _QUOTIENT
            case ast.BinOp(left=left, op=ast.Div(), right=right):
                return rf"\frac{{{self.print(left)[0]}}}{{{self.print(right)[0]}}}", _POWER
            case ast.BinOp(left=left, op=ast.Pow(), right=right):
                return f"{{{self._at_least(_ATOM, left)}}}^{{{self._small.print(right)[0]}}}", _POWER
            case ast.Compare(left=left, ops=tests, comparators=others):
                sides = (
                    f" {_RELATIONS[type(test)]} {self._at_least(_SUM, side)}"
                    for test, side in zip(tests, others, strict=True)
                )
                return self._at_least(_SUM, left) + "".join(sides), _TEST
            case ast.BoolOp(op=connective, values=tests):
                return _RELATIONS[type(connective)].join(self._at_least(_PRODUCT, test) for test in tests), _TEST
            case ast.List(elts=items):
                return f"({', '.join(self.print(item)[0] for item in items)})", _ATOM
            case ast.Call():
                return self._call(node)
        return self._leaf(_constant(node))

    def _call(self, node: ast.Call) -> _Printed:
        function = FUNCTIONS[function_of(node)]
        if function.of_columns and self._total and (value := self._total(node)):
            return self._leaf(value)
        printer = self._small if re.search(r"[_^][{]#", function.latex) else self
        arguments = [printer._argument(argument, is_tabled=function.is_tabled) for argument in node.args]
        if function.name == "log" and (len(arguments) == 1 or not isinstance(node.args[1], ast.Constant)):
            # A base that is a given may be either of two, by the convention that the student follows.
            return r"\log" + _bracketed(arguments[0]), _POWER
        if function.latex == "#1!":
            return f"{self._at_least(_ATOM, node.args[0])}!", _POWER
        if not function.latex:
            return rf"\text{{{function.name.replace('_', ' ')}}}" + _bracketed(", ".join(arguments)), _POWER
        if function.latex.endswith(" #1"):
            return function.latex.replace("#1", self._at_least(_PRODUCT, node.args[0])), _PRODUCT

        def put_in(found: re.Match[str]) -> str:
            argument = arguments[int(found[2]) - 1]
            return _bracketed(argument) if found[1] else argument

        is_enclosed = function.latex.startswith((r"\sqrt", r"\left", r"\binom"))
        return _ARGUMENT.sub(put_in, function.latex), _ATOM if is_enclosed else _POWER

    def _argument(self, node: ast.expr, *, is_tabled: bool) -> str:
        """What is looked up in a table is shown as the figure that it comes to."""
        if is_tabled and self._total and not isinstance(node, ast.Name):
            return self._total(node) or self.print(node)[0]
        return self.print(node)[0]

    @staticmethod
    @lru_cache(maxsize=4096)
    def _leaf(latex: str) -> _Printed:
        if ("-" in latex or "+" in latex) and re.search("[-+]", re.sub(r"\{[^{}]*\}|\(.*\)", "", latex)):
            return latex, _SUM
        if r"\sum" in latex or r"\times" in latex:
            return latex, _PRODUCT
        return latex, _POWER if "^" in latex else _ATOM

    def _at_least(self, binding: int, node: ast.expr) -> str:
        latex, binds = self.print(node)
        return latex if binds >= binding else _bracketed(latex)

    def _product(self, first: ast.expr, second: ast.expr) -> str:
        left, right = self._at_least(_PRODUCT, first), self._at_least(_PRODUCT, second)
        if left == right and isinstance(first, ast.Name) and not self._total:
            return f"{{{self._at_least(_ATOM, first)}}}^{{2}}"
        # Σx b would be the sum of xb, whereas Σx Σy is two sums.
        if _OPEN_SUM.search(left) and not right.startswith((r"\sum", r"\prod")):
            left = _bracketed(left)
        if self._total:
            return rf"{left} \times {right}"
        starts_with_figure_or_word = re.match(r"[{]*(\d|\\frac[{]\d|\\text[{][^{}]*+[}](?![(]))", right)
        ends_with_word = re.search(r"(?<!_[{])\\text[{][^{}]*[}]$", left)
        needs_a_sign = starts_with_figure_or_word or ends_with_word
        return rf"{left} \times {right}" if needs_a_sign else rf"{left} \, {right}"
