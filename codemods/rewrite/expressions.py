"""Splices for `Wrap`, `Rename`, `SetKeyword`, and `Replace` of an expression."""

from __future__ import annotations

import ast
import io
import re
import tokenize
from collections.abc import Mapping
from dataclasses import dataclass

from ..sources.pieces import Authors
from ..sources.syntax import parse
from .comma_lists import CommaList
from .edits import Edit, Rename, Replace, SetKeyword, Wrap
from .layout import Layout
from .precedence import Binding, binding, parses, required
from .snippets import Template
from .splices import EditError, Keep, Layer, Part, Splice, points_between, reindent, written

_QUOTE = re.compile(r"\"\"\"|'''|[\"']")


@dataclass
class _Value:
    """The new text for a range that holds an expression."""

    start: int
    end: int
    parts: list[Part]
    binding: Binding


def expression_splices(layout: Layout, edits: Mapping[Edit, Authors]) -> list[Splice]:
    by_node: dict[ast.expr, dict[Edit, Authors]] = {}
    for edit, authors in edits.items():
        if isinstance(edit, Wrap | SetKeyword | Replace | Rename) and isinstance(edit.node, ast.expr):
            by_node.setdefault(edit.node, {})[edit] = authors
    values: dict[ast.expr, _Value] = {}
    for node in sorted(by_node, key=layout.depths.__getitem__, reverse=True):
        values[node] = _Expression(layout, node, values).edited(by_node[node])
    return [
        Splice(points_between(value.start, value.end, layout.depths[node], Layer.WHOLE), value.parts)
        for node, value in values.items()
    ]


class _Expression:
    def __init__(self, layout: Layout, node: ast.expr, inner: Mapping[ast.expr, _Value]) -> None:
        self._layout, self._node, self._inner = layout, node, inner
        self._parent = layout.parents[node]
        self._start, self._end = layout.lines.span(node)
        self._parentheses = layout.parentheses(node)
        self._quotes = _quotes_in_use(layout, node)

    def edited(self, edits: Mapping[Edit, Authors]) -> _Value:
        keywords = {edit: authors for edit, authors in edits.items() if isinstance(edit, SetKeyword)}
        replacements = [edit for edit in edits if isinstance(edit, Replace | Rename)]
        if len(replacements) + bool(keywords) > 1 or len({edit.keyword for edit in keywords}) < len(keywords):
            raise EditError("its edits overlap")
        value = _Value(self._start, self._end, [self._keep(self._start, self._end)], self._binding(self._node))
        match replacements:
            case [Rename(node=ast.Attribute(attr=old), name=new) as renaming]:
                cut = self._end - len(old)
                value.parts = [self._keep(self._start, cut), written(new, cut, edits[renaming])]
            case [Replace(code=code) as replacement]:
                value.parts, value.binding = self._replaced(code, edits[replacement])
            case _ if keywords and isinstance(self._node, ast.Call):
                value.parts = self._with_keywords(self._node, keywords)
        is_original = not replacements
        for edit, authors in edits.items():
            if isinstance(edit, Wrap):
                self._wrap(value, Template.parse(edit.template), authors, is_original=is_original)
                is_original = False
        self._fit(value, frozenset().union(*edits.values()))
        return value

    def _replaced(self, code: str | ast.expr, authors: Authors) -> tuple[list[Part], Binding]:
        if isinstance(code, str) or self._node not in self._layout.ancestors(code):
            template = Template.parse(code if isinstance(code, str) else self._layout.source.segment(code))
            whole: list[Part] = [self._keep(self._start, self._end)]
            return self._filled(template, whole, self._binding(self._node), authors), template.binding
        start, end = self._layout.lines.span(code)
        strength = self._binding(code)
        if code in self._inner:
            start, end, strength = self._inner[code].start, self._inner[code].end, self._inner[code].binding
        text = self._layout.text[start:end]
        if "\n" in text and not parses(text):
            strength = Binding.NONE  # only the brackets around it joined its lines
        mark = written("", self._start, authors)
        return [mark, self._keep(start, end), mark], strength

    def _wrap(self, value: _Value, template: Template, authors: Authors, *, is_original: bool) -> None:
        if isinstance(self._node, ast.Starred | ast.Slice):
            raise EditError("a starred value or a slice cannot be wrapped")
        if is_original and self._parentheses and value.binding < template.hole:
            (value.start, value.end), self._parentheses = self._parentheses, None
            value.parts, value.binding = [self._keep(value.start, value.end)], Binding.ATOM
        value.parts, value.binding = self._filled(template, value.parts, value.binding, authors), template.binding

    def _filled(self, template: Template, value: list[Part], strength: Binding, authors: Authors) -> list[Part]:
        text = self._indented("\0".join(template.fit(self._quotes, strength)))
        first, *rest = (written(text, self._start, authors) for text in text.split("\0"))
        return [first, *(part for piece in rest for part in [*value, piece])]

    def _indented(self, code: str) -> str:
        if "\n" not in code:
            return code
        indentation = self._layout.line_indentation(self._node.lineno)
        pieces = reindent([written(code.replace("\0", "__0__"), 0, frozenset())], "", indentation, frozenset(), 2)
        return "".join(piece.text for piece in pieces).replace("__0__", "\0")

    def _with_keywords(self, call: ast.Call, edits: Mapping[SetKeyword, Authors]) -> list[Part]:
        layout, everyone = self._layout, frozenset().union(*edits.values())
        codes = {edit: self._argument(edit.code) for edit in edits if edit.code is not None}
        if call.args and _shares_parentheses(layout, call.args[0]):
            start = layout.lines.span(call.args[0])[0]
            added = "".join(f", {edit.keyword}={code}" for edit, code in codes.items())
            opening, closing = (written(text if added else "", start, everyone) for text in ("(", added + ")"))
            return [self._keep(self._start, start), opening, self._keep(start, self._end), closing]
        values = [argument.value if isinstance(argument, ast.Starred) else argument for argument in call.args]
        values += [keyword.value for keyword in call.keywords]
        after_function = layout.lines.span(call.func)[1]
        opening_match = re.compile(r"(?:[\s)\\]|#.*\n)*\(").match(layout.text, after_function)
        start = opening_match.end() if opening_match else after_function
        spans = [layout.parentheses(value) or layout.lines.span(value) for value in values]
        arguments = CommaList(layout.text, start, self._end - 1, spans)
        for edit, authors in edits.items():
            if edit in codes:
                arguments.set(edit.keyword, codes[edit], authors)
            elif (index := arguments.index(edit.keyword)) is not None and edit.new_name:
                arguments.rename(index, edit.new_name)
            elif index is not None:
                arguments.remove(index)
        middle = arguments.parts(layout.depths[call], everyone)
        return [self._keep(self._start, start), *middle, self._keep(self._end - 1, self._end)]

    def _argument(self, code: str) -> str:
        template = Template.parse(code)
        text = self._indented("".join(template.fit(self._quotes)))
        return f"({text})" if template.binding < Binding.LAMBDA else text

    def _fit(self, value: _Value, authors: Authors) -> None:
        """Give the result the parentheses and spaces that its place requires, and no more."""
        text, needed = self._layout.text, required(self._parent, self._node)
        first = value.parts[0]
        opens_field = isinstance(self._parent, ast.FormattedValue) and getattr(first, "text", "").startswith("{")
        before = after = ""
        if self._parentheses:
            were_needed = self._binding(self._node) < needed and "\n" not in text[slice(*self._parentheses)]
            if were_needed and value.binding >= needed and not opens_field:
                value.start, value.end = self._parentheses
        elif value.binding < needed or opens_field or _shares_parentheses(self._layout, self._node):
            before, after, value.binding = "(", ")", Binding.ATOM
        # `return(a + b)` and `f(x)if c else d` have no space to keep a name from joining the keyword.
        before = before or " " * text[value.start - 1 : value.start].isalnum()
        after = after or " " * text[value.end : value.end + 1].isalnum()
        if before or after:
            value.parts = [written(before, self._start, authors), *value.parts, written(after, self._start, authors)]

    def _keep(self, start: int, end: int) -> Keep:
        return Keep(points_between(start, end, self._layout.depths[self._node], Layer.CONTENT))

    def _binding(self, node: ast.expr) -> Binding:
        return binding(node, self._layout.source.segment(node))


def _shares_parentheses(layout: Layout, node: ast.expr) -> bool:
    """Whether this is the generator in `sum(x for x in xs)`, whose range includes the call's parentheses."""
    parent = layout.parents[node]
    is_last = layout.lines.span(parent)[1] == layout.lines.span(node)[1]
    return isinstance(node, ast.GeneratorExp) and isinstance(parent, ast.Call) and is_last


def _quotes_in_use(layout: Layout, node: ast.expr) -> set[str]:
    """The quotes of the f-strings around a node. The user's interpreter may be too old to let new code repeat them."""
    strings = [outer for outer in layout.ancestors(node) if isinstance(outer, ast.JoinedStr)]
    if not strings:
        return set()
    code = f"({layout.source.segment(node)})"
    if not parses(code) or [ast.dump(part) for part in parse(code).body] != [ast.dump(ast.Expr(node))]:
        raise EditError("Python's parser does not say where this part of an f-string is")
    quotes, start = set(), layout.lines.span(node)[0]
    for string in strings:
        if getattr(layout.parents[string], "format_spec", None) is not string:  # a format has no quotes of its own
            quotes |= _quotes_open_at(layout.source.segment(string), start - layout.lines.span(string)[0])
    return quotes


def _quotes_open_at(string: str, offset: int) -> set[str]:
    """`string` may be several literals in a row, each with quotes of its own."""
    before = f"({string[:offset]}".split("\n")
    place, quote = (len(before), len(before[-1])), None
    depth = 0
    for token in tokenize.generate_tokens(io.StringIO(f"({string})").readline):
        kind = tokenize.tok_name[token.type]
        if token.start >= place:
            break
        if depth == 0 and (kind == "STRING" or kind.endswith("STRING_START")):
            quote = _QUOTE.search(token.string)
        depth += kind.endswith("STRING_START") - kind.endswith("STRING_END")
    return {quote[0]} if quote else set()
