"""Printing a formula as LaTeX, with symbols or with the numbers put in."""

import ast
from collections.abc import Callable

from question_bank.model.formula import formula

_SUM, _PRODUCT, _POWER, _ATOM = range(4)
_Printed = tuple[str, int]

_WRAPPERS = {"sqrt": r"\sqrt{%s}", "abs": r"\left|%s\right|", "exp": "e^{%s}"}
_NAMES = {"atan": r"\tan^{-1}", "log": r"\log"}


def to_latex(text: str, name: Callable[[str], str], total: Callable[[ast.expr], str] | None = None) -> str:
    """`name` prints each name. With `total`, each sum over a column is printed as its value."""
    return _Printer(name, total).print(formula(text).tree)[0]


def _bracketed(latex: str) -> str:
    return rf"\left({latex}\right)" if r"\frac" in latex else f"({latex})"


class _Printer:
    def __init__(self, name: Callable[[str], str], total: Callable[[ast.expr], str] | None) -> None:
        self._name, self._total = name, total

    def print(self, node: ast.expr) -> _Printed:
        match node:
            case ast.Name(id=name):
                return self._leaf(self._name(name))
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
            case ast.Call(func=ast.Name(id="sum"), args=[column]):
                return (
                    self._leaf(self._total(node))
                    if self._total
                    else (rf"\sum {self._at_least(_PRODUCT, column)}", _PRODUCT)
                )
            case ast.Call(func=ast.Name(id=function), args=[argument, *_]):
                inner = self.print(argument)[0]
                if function in _WRAPPERS:
                    return _WRAPPERS[function] % inner, _POWER if function == "exp" else _ATOM
                return _NAMES.get(function, rf"\text{{{function}}}") + _bracketed(inner), _POWER
        return ast.unparse(node), _ATOM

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
