"""The few formulas that standings use, for workbooks that were saved without their values.

Spreadsheet programs store each formula's value; scripts often do not. A formula that is not
understood here becomes UNCALCULATED, which is refused if its column is needed.
"""

import ast
import operator
import re
from collections.abc import Callable, Mapping
from typing import Any

from pipelines.readers.sheet import UNCALCULATED
from pipelines.readers.sources.cell_text import cell_text

Position = tuple[int, int]

_TOKEN = re.compile(
    r'"((?:[^"]|"")*)"|\$?([A-Z]{1,3})\$?(\d+)(?::\$?([A-Z]{1,3})\$?(\d+))?(?![\w(])'
    r"|(?:_xlfn\.)?([A-Z.]+)\(|(<>|<=|>=|=|&)"
)
_COLUMNS = re.compile(r"\b([A-Z]{1,2}):\$?([A-Z]{1,2})\b(?!\$)")
# Python's | ranks between sums and comparisons, as a spreadsheet's & does.
_SPELT = {"<>": "!=", "=": "==", "&": "|"}
_OPERATORS: dict[type, Callable[[Any, Any], Any]] = {
    ast.Add: lambda a, b: _number(a) + _number(b),
    ast.Sub: lambda a, b: _number(a) - _number(b),
    ast.Mult: lambda a, b: _number(a) * _number(b),
    ast.Div: lambda a, b: _number(a) / _number(b),
    ast.BitOr: lambda a, b: cell_text(a) + cell_text(b),
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
}
_COMPARISONS = {">=": operator.ge, "<=": operator.le, ">": operator.gt, "<": operator.lt}


def _rank(value: float, among: list[Any], rising: float = 0) -> float:
    return 1.0 + sum(other < value if rising else other > value for other in _numbers([among]))


def _count_if(among: list[Any], test: Any) -> float:
    if comparison := re.fullmatch(r"([<>]=?)(.+)", cell_text(test)):
        compare, limit = _COMPARISONS[comparison[1]], float(comparison[2])
        return float(sum(compare(other, limit) for other in _numbers([among])))
    return float(sum(cell_text(other).lower() == cell_text(test).lower() for other in among))


_FUNCTIONS: dict[str, Callable[..., Any]] = {
    "SUM": lambda *values: sum(_numbers(values)),
    "MAX": lambda *values: max(_numbers(values)),
    "MIN": lambda *values: min(_numbers(values)),
    "RANK": _rank,
    "COUNTIF": _count_if,
    "CONCATENATE": lambda *values: "".join(map(cell_text, values)),
    "TRIM": lambda *values: " ".join(cell_text(*values).split()),
}
_FUNCTIONS |= {"RANK_EQ": _FUNCTIONS["RANK"], "CONCAT": _FUNCTIONS["CONCATENATE"]}


def column_number(letters: str) -> int:
    """1 for A, 27 for AA."""
    return sum((ord(letter) - 64) * 26**n for n, letter in enumerate(reversed(letters.upper())))


class Calculator:
    def __init__(self, rows: list[list[str]], formulas: Mapping[Position, str]) -> None:
        self._rows = rows
        self._formulas = formulas
        self._values: dict[Position, Any] = {}
        self._steps_left = 2_000_000

    def results(self) -> dict[Position, str]:
        results = {}
        for position in self._formulas:
            try:
                results[position] = cell_text(self._cell(position))
            except (
                ArithmeticError,
                LookupError,
                RecursionError,
                SyntaxError,
                TypeError,
                ValueError,
            ):
                results[position] = UNCALCULATED
        return results

    def _cell(self, position: Position) -> Any:
        self._steps_left -= 1
        if self._steps_left < 0:
            raise ValueError("too much work")
        if position not in self._values:
            # Marked first, so that a formula which needs itself fails.
            self._values[position] = UNCALCULATED
            self._values[position] = self._compute(position)
        if self._values[position] is UNCALCULATED:
            raise ValueError("not calculated")
        return self._values[position]

    def _compute(self, position: Position) -> Any:
        row, column = position
        if position in self._formulas:
            if len(self._formulas[position]) > 500:
                raise ValueError("too long")
            whole_columns = rf"\g<1>1:\g<2>{len(self._rows)}"
            formula = _COLUMNS.sub(whole_columns, self._formulas[position])
            source = _TOKEN.sub(_as_python, formula)
            value = self._value(ast.parse(source.strip(), mode="eval").body, row)
            if isinstance(value, list) or len(cell_text(value)) > 1000:
                raise ValueError("not a cell's value")
            return value
        text = "".join(self._rows[row][column : column + 1]) if 0 <= row < len(self._rows) else ""
        return float(text) if re.fullmatch(r"-?\d+(\.\d+)?", text) else text

    def _value(self, node: ast.expr, row: int) -> Any:
        match node:
            case ast.Constant(value=int() | float() as number):
                return float(number)
            case ast.Constant(value=str() as text):
                return text
            case ast.UnaryOp(op=ast.USub(), operand=operand):
                return -_number(self._value(operand, row))
            case ast.BinOp(left, op, right) | ast.Compare(left, [op], [right]):
                return _OPERATORS[type(op)](self._value(left, row), self._value(right, row))
            case ast.Call(func=ast.Name(id="ROW"), args=[]):
                return row + 1.0
            case ast.Call(func=ast.Name(id="IF"), args=[test, then, otherwise]):
                return self._value(then if self._value(test, row) else otherwise, row)
            case ast.Call(func=ast.Name(id=name), args=arguments):
                function = self._range if name == "cells" else _FUNCTIONS[name]
                return function(*(self._value(argument, row) for argument in arguments))
        raise ValueError("unknown formula")

    def _range(self, *corners: float) -> Any:
        top, left, *end = map(int, corners)
        if not end:
            return self._cell((top - 1, left - 1))
        return [self._cell((r, c)) for r in range(top - 1, end[0]) for c in range(left - 1, end[1])]


def _as_python(token: re.Match[str]) -> str:
    text, left, top, right, bottom, function, sign = token.groups()
    if left:
        end = f", {int(bottom)}, {column_number(right)}" if right else ""
        return f"cells({int(top)}, {column_number(left)}{end})"
    if function:
        return function.replace(".", "_") + "("
    return _SPELT.get(sign, sign) if sign else repr(text.replace('""', '"'))


def _number(value: Any) -> float:
    return float(value or 0)


def _numbers(values: Any) -> list[float]:
    flat = [cell for value in values for cell in (value if isinstance(value, list) else [value])]
    return [cell for cell in flat if isinstance(cell, float)]
