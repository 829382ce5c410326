"""Add to and remove from the arguments of a call or the names of an import, keeping their layout and comments.

libcst edits a skeleton of the list, in which a placeholder stands for each value. So it never meets deep or unusual
code, and the values stay open to other edits.
"""

from __future__ import annotations

import re
from collections.abc import Sequence

import libcst as cst

from ..sources.pieces import Authors
from .splices import Keep, Layer, Part, points_between, written

_PLACEHOLDER = re.compile(r"(__torchmend_\d+__)")
_WIDE_LINE = 100

Gap = cst.BaseParenthesizableWhitespace


class CommaList:
    """The text from `start` to `end`, which would be valid between the parentheses of a call."""

    def __init__(self, text: str, start: int, end: int, values: Sequence[tuple[int, int]]) -> None:
        self._start, self._end = start, end
        self._spans: dict[str, tuple[int, int]] = {}
        self._new: dict[str, Part] = {}
        skeleton, done = "", start
        for span in sorted(values):
            name = f"__torchmend_{len(self._spans)}__"
            self._spans[name] = span
            skeleton, done = skeleton + text[done : span[0]] + name, span[1]
        self._skeleton = skeleton + text[done:end]
        self._last_column = done - text.rfind("\n", 0, done)
        call = cst.ensure_type(cst.parse_expression(f"_({self._skeleton})"), cst.Call)
        self._arguments = list(call.args)
        self._gaps: list[Gap] = [call.whitespace_before_args, *map(_gap_after, call.args)]  # around the arguments
        self._has_last_comma = bool(call.args) and isinstance(call.args[-1].comma, cst.Comma)

    def index(self, keyword: str) -> int | None:
        keywords = [argument.keyword and argument.keyword.value for argument in self._arguments]
        return keywords.index(keyword) if keyword in keywords else None

    def set(self, keyword: str | None, code: str, authors: Authors) -> None:
        """Change the value of a keyword, or add a value."""
        value = cst.Name(f"__torchmend_{len(self._spans) + len(self._new)}__")
        self._new[value.value] = written(code, self._start, authors)
        if keyword is None:
            self._append(cst.Arg(value), len(code))
        elif (index := self.index(keyword)) is not None:
            self._arguments[index] = self._arguments[index].with_changes(value=value)
        else:
            tight = cst.AssignEqual(cst.SimpleWhitespace(""), cst.SimpleWhitespace(""))
            equal = next((argument.equal for argument in reversed(self._arguments) if argument.keyword), tight)
            self._append(cst.Arg(value, cst.Name(keyword), equal), len(keyword) + len(code))

    def rename(self, index: int, keyword: str) -> None:
        self._arguments[index] = self._arguments[index].with_changes(keyword=cst.Name(keyword))

    def remove(self, index: int) -> None:
        before, after = self._gaps[index : index + 2]
        del self._arguments[index]
        is_last = index == len(self._arguments)
        if isinstance(before, cst.ParenthesizedWhitespace) and isinstance(after, cst.ParenthesizedWhitespace):
            # The argument had its line to itself, and takes that line's comment along.
            gap: Gap = after.with_changes(
                first_line=before.first_line, empty_lines=[*before.empty_lines, *after.empty_lines]
            )
        elif isinstance(after, cst.ParenthesizedWhitespace):
            gap = after if index or _has_comment(after) else before
        else:
            gap = after if is_last and not _has_comment(before) else before
        if not self._arguments and not _has_comment(gap):
            gap = cst.SimpleWhitespace("")
        self._gaps[index : index + 2] = [gap]

    def parts(self, depth: int, authors: Authors) -> list[Part]:
        """The new text. What it shares with the old text at either end is kept."""
        arguments = [
            _with_gap_after(argument, gap, has_comma=number < len(self._arguments) or self._has_last_comma)
            for number, (argument, gap) in enumerate(zip(self._arguments, self._gaps[1:], strict=True), start=1)
        ]
        call = cst.Call(cst.Name("_"), arguments, whitespace_before_args=self._gaps[0])
        old, new = _tokens(self._skeleton), _tokens(cst.Module([]).code_for_node(call)[2:-1])
        head = _shared_length(old, new)
        tail = _shared_length(old[head:][::-1], new[head:][::-1])
        start, end = self._start + self._width(old[:head]), self._end - self._width(old[len(old) - tail :])

        def keep(start: int, end: int) -> Keep:
            return Keep(points_between(start, end, depth, Layer.CONTENT))

        middle = [
            keep(*self._spans[token]) if token in self._spans else self._new.get(token, written(token, start, authors))
            for token in _PLACEHOLDER.split("".join(new[head : len(new) - tail]))
        ]
        return [keep(self._start, start), *middle, keep(end, self._end)]

    def _append(self, argument: cst.Arg, width: int) -> None:
        index = len(self._arguments)
        while index and self._arguments[index - 1].star == "**":
            index -= 1
        self._arguments.insert(index, argument)
        gap = self._gaps[index]
        breaks = [gap for gap in self._gaps[:-1] if isinstance(gap, cst.ParenthesizedWhitespace)]
        if len(self._arguments) == 1:
            self._gaps.insert(0, cst.SimpleWhitespace(""))
        elif not breaks or not (self._is_one_per_line() or self._last_column + width + 4 > _WIDE_LINE):
            is_last = index == len(self._arguments) - 1
            self._gaps.insert(index if is_last else index + 1, cst.SimpleWhitespace(" "))
        elif isinstance(gap, cst.ParenthesizedWhitespace):
            # A comment after the previous argument stays with it.
            opening = breaks[-1].with_changes(first_line=gap.first_line, empty_lines=[])
            self._gaps[index : index + 1] = [opening, gap.with_changes(first_line=cst.TrailingWhitespace())]
        else:
            opening = cst.ParenthesizedWhitespace(last_line=breaks[-1].last_line)
            self._gaps.insert(index if index == len(self._arguments) - 1 else index + 1, opening)

    def _is_one_per_line(self) -> bool:
        inner = self._gaps[1:-1] or (self._gaps[:1] if self._has_last_comma else [])
        return bool(inner) and isinstance(inner[-1], cst.ParenthesizedWhitespace)

    def _width(self, tokens: list[str]) -> int:
        return sum(end - start for start, end in (self._spans.get(token, (0, 1)) for token in tokens))


def _tokens(skeleton: str) -> list[str]:
    """Placeholders, and single characters."""
    parts = _PLACEHOLDER.split(skeleton)
    return [token for index, part in enumerate(parts) for token in ([part] if index % 2 else part)]


def _shared_length(first: list[str], second: list[str]) -> int:
    length = min(len(first), len(second))
    return next((index for index in range(length) if first[index] != second[index]), length)


def _gap_after(argument: cst.Arg) -> Gap:
    return argument.comma.whitespace_after if isinstance(argument.comma, cst.Comma) else argument.whitespace_after_arg


def _with_gap_after(argument: cst.Arg, gap: Gap, *, has_comma: bool) -> cst.Arg:
    if not has_comma:
        return argument.with_changes(comma=cst.MaybeSentinel.DEFAULT, whitespace_after_arg=gap)
    comma = argument.comma if isinstance(argument.comma, cst.Comma) else cst.Comma()
    empty = cst.SimpleWhitespace("")
    return argument.with_changes(comma=comma.with_changes(whitespace_after=gap), whitespace_after_arg=empty)


def _has_comment(gap: Gap) -> bool:
    return "#" in cst.Module([]).code_for_node(gap)
