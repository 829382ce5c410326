"""Splices for `Insert`, `Delete`, `Move`, `Enclose`, and `Replace` of a statement.

Statements that need lines of their own for this have got them by now, from `unfolding`.
"""

from __future__ import annotations

import ast
from collections.abc import Iterator, Mapping, Sequence

from ..sources.pieces import Authors
from .edits import Delete, Edit, Enclose, Insert, Move, Replace
from .layout import Layout
from .snippets import Statements, is_definition
from .splices import EditError, Keep, Layer, Part, Splice, points_between, written
from .unfolding import fits_beside, owns_lines


def statement_splices(layout: Layout, edits: Mapping[Edit, Authors]) -> list[Splice]:
    editor = _Editor(layout)
    for edit, authors in edits.items():
        match edit:
            case Insert():
                editor.insert(edit, authors)
            case Delete():
                editor.delete(edit.node, authors)
            case Move():
                editor.move(edit, authors)
            case Enclose():
                editor.enclose(edit, authors)
            case Replace(node=ast.stmt() as node):
                editor.replace(node, edit.code, authors)
    return [*editor.splices, *editor.removals()]


class _Editor:
    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self.splices: list[Splice] = []
        self._anchors: set[ast.stmt] = set()
        self._removed: dict[ast.stmt, tuple[int, int, Authors]] = {}  # with its first and last line

    def insert(self, edit: Insert, authors: Authors) -> None:
        layout, anchor = self._layout, edit.node
        code, start = Statements.parse(edit.code), layout.start(anchor)
        if not fits_beside(layout, anchor, after=edit.after):
            text = f"; {code.one_line}" if edit.after else f"{code.one_line}; "
            self._put(anchor, layout.end(anchor) if edit.after else start, [written(text, start, authors)], edit.after)
            return
        text = code.indented(layout.indentation(anchor), layout.step(anchor))
        above, below = self._padding(edit, code)
        self._put_lines(anchor, [written("\n" * above + text + "\n" * below, start, authors)], edit.after)

    def replace(self, statement: ast.stmt, code: str | ast.expr, authors: Authors) -> None:
        layout = self._layout
        new = Statements.parse(code if isinstance(code, str) else layout.source.segment(code))
        start = (
            layout.lines.span(statement)[0] if isinstance(statement, ast.Expr | ast.Assign) else layout.start(statement)
        )
        text = new.one_line if not owns_lines(layout, statement) else None
        text = text or new.indented(layout.indentation(statement), layout.step(statement)).strip()
        self._change(statement, start, layout.end(statement), [written(text, start, authors)], Layer.CORE)

    def delete(self, statement: ast.stmt, authors: Authors) -> None:
        layout = self._layout
        if owns_lines(layout, statement):
            self._remove(statement, authors, comments=False)
            return
        mates = layout.line_mates(statement)
        index, start, end = mates.index(statement), layout.start(statement), layout.end(statement)
        if index + 1 < len(mates):
            end = layout.start(mates[index + 1])
        elif index:
            start = layout.end(mates[index - 1])
        self._change(statement, start, end, [written("pass" * (len(mates) == 1), start, authors)], Layer.WHOLE)

    def move(self, edit: Move, authors: Authors) -> None:
        layout = self._layout
        if set(edit.nodes) & {edit.anchor, *layout.ancestors(edit.anchor)}:
            raise EditError("statements cannot move next to or into themselves")
        parts = []
        for statement in edit.nodes:
            first, last = self._remove(statement, authors, comments=True)
            parts.append(self._keep(statement, first, last, layout.indentation(edit.anchor), authors))
        self._put_lines(edit.anchor, parts, edit.after)

    def enclose(self, edit: Enclose, authors: Authors) -> None:
        layout = self._layout
        nodes = sorted(edit.nodes, key=layout.start)
        block = layout.block(nodes[0])
        if nodes != block[block.index(nodes[0]) :][: len(nodes)]:
            raise EditError("only consecutive statements of one block can be enclosed")
        first, last = layout.first_line(nodes[0], comments=False), layout.last_line(nodes[-1])
        if layout.source.cell_of(first) != layout.source.cell_of(last):
            raise EditError("statements of different cells cannot be enclosed together")
        indentation = layout.indentation(nodes[0])
        header = written(f"{indentation}{edit.header.strip()}\n", layout.start(nodes[0]), authors)
        body = self._keep(nodes[0], first, last, indentation + layout.step(nodes[0]), authors)
        self._change(nodes[0], layout.line_start(first), layout.line_start(last + 1), [header, body], Layer.WHOLE)

    def removals(self) -> Iterator[Splice]:
        """Take out the lines of deleted and moved statements, and the blank lines that this leaves over."""
        layout = self._layout
        gone = {line for first, last, _ in self._removed.values() for line in range(first, last + 1)}
        for statement, (first, last, authors) in sorted(self._removed.items(), key=lambda item: item[1][0]):
            block, depth = layout.block(statement), layout.depths[statement]
            is_emptied = all(member in self._removed and member not in self._anchors for member in block)
            parts = []
            needs_pass = is_emptied and statement is block[0] and depth > 1 and not layout.is_elif(statement)
            if needs_pass and layout.lines.text(first - 1).split() in (["else:"], ["else", ":"]):
                first -= 1  # an arm with nothing in it goes too
            elif needs_pass:
                parts = [written(f"{layout.indentation(statement)}pass\n", layout.start(statement), authors)]
                gone -= set(range(first, last + 1))
            elif statement in self._anchors:
                gone -= set(range(first, last + 1))
            else:
                for line in self._spare_blank_lines(statement, first, last, gone):
                    gone.add(line)
                    start, end = layout.line_start(line), layout.line_start(line + 1)
                    yield Splice(points_between(start, end, len(layout.text), Layer.CORE), [])
            yield Splice(
                points_between(layout.line_start(first), layout.line_start(last + 1), depth, Layer.WHOLE), parts
            )

    def _spare_blank_lines(self, statement: ast.stmt, first: int, last: int, gone: set[int]) -> list[int]:
        layout = self._layout

        def run(line: int, direction: int) -> tuple[list[int], int]:
            """The blank lines that will be adjacent, and the line beyond them."""
            blank = []
            while line in gone or layout.is_blank(line):
                blank += [line] * (line not in gone)
                line += direction
            return blank, line

        (above, previous), (below, following) = run(first - 1, -1), run(last + 1, 1)
        block = layout.block(statement)
        if any(member in self._anchors and previous <= member.lineno <= following for member in block):
            return []  # something new takes its place
        opens_block = layout.lines.text(previous).partition("#")[0].rstrip().endswith(":")
        if layout.is_edge(previous) or (opens_block and not above):
            return below
        if layout.is_edge(following):
            return above
        return above if len(above) < len(below) else below

    def _padding(self, edit: Insert, code: Statements) -> tuple[int, int]:
        """The blank lines above and below new code that keep definitions apart from their neighbours."""
        layout, anchor = self._layout, edit.node
        wanted = 1 if layout.depths[anchor] > 1 else 2
        near = wanted * (code.has_definition or is_definition(anchor))
        near = max(near, edit.code.startswith("\n") if edit.after else edit.code.endswith("\n\n"))
        line, direction = (
            (layout.last_line(anchor), 1) if edit.after else (layout.first_line(anchor, comments=True), -1)
        )
        blank = 0
        while layout.is_blank(line + direction * (blank + 1)):
            blank += 1
        is_outermost = layout.block(anchor)[-1 if edit.after else 0] is anchor
        has_neighbour = not is_outermost and not layout.is_edge(line + direction * (blank + 1))
        far = max(wanted - blank, 0) if code.has_definition and has_neighbour else 0
        return (near, far) if edit.after else (far, near)

    def _remove(self, statement: ast.stmt, authors: Authors, *, comments: bool) -> tuple[int, int]:
        if statement in self._removed:
            raise EditError("its edits overlap")
        first, last = self._layout.first_line(statement, comments=comments), self._layout.last_line(statement)
        while not comments and not hasattr(statement, "body") and self._is_comment(last, statement):
            last -= 1
        self._removed[statement] = first, last, authors
        return first, last

    def _is_comment(self, line: int, statement: ast.stmt) -> bool:
        return line > (statement.end_lineno or 0) and self._layout.lines.text(line).lstrip().startswith("#")

    def _keep(self, statement: ast.stmt, first: int, last: int, indentation: str, authors: Authors) -> Keep:
        layout = self._layout
        lines = points_between(
            layout.line_start(first), layout.line_start(last + 1), layout.depths[statement], Layer.CONTENT
        )
        return Keep(lines, authors, (layout.indentation(statement), indentation))

    def _change(self, statement: ast.stmt, start: int, end: int, parts: Sequence[Part], layer: Layer) -> None:
        self.splices.append(Splice(points_between(start, end, self._layout.depths[statement], layer), parts))

    def _put_lines(self, anchor: ast.stmt, parts: Sequence[Part], after: bool) -> None:
        line = self._layout.last_line(anchor) + 1 if after else self._layout.first_line(anchor, comments=True)
        self._put(anchor, self._layout.line_start(line), parts, after)

    def _put(self, anchor: ast.stmt, offset: int, parts: Sequence[Part], after: bool) -> None:
        point = points_between(offset, offset, self._layout.depths[anchor], Layer.BESIDE)[after]
        self._anchors.add(anchor)
        self.splices.append(Splice((point, point), parts))
