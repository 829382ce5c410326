"""A script with the modules that it imports, analysed. This is what a rule is given."""

from __future__ import annotations

import ast
import os
import sys
from collections.abc import Callable, Collection, Iterator
from functools import cached_property, wraps
from itertools import chain
from operator import attrgetter
from pathlib import Path
from typing import TypeVar, cast

from ..smoke.result import Failure, Run
from ..sources.source import Position, Source
from .interpreter import effort, names
from .interpreter.core import Interpreter
from .interpreter.skimming import has_nothing_to_skim
from .interpreter.uncalled import analyse_on_gpu, analyse_uncalled
from .model.evidence import Evidence
from .model.machine import CutShort
from .model.trace import Block, Call, Event, Frame, Store
from .model.values import Value
from .project.text_search import has_word
from .project.workspace import Workspace

T = TypeVar("T")
MAX_OTHER_SCRIPTS = 8
_RECURSION_LIMIT = 8000


class Program:
    def __init__(
        self,
        script: Source,
        workspace: Workspace | None = None,
        run: Run | None = None,
        *,
        covered: Collection[Position] | None = None,
        libraries: Collection[Path] = (),
        on_gpu: Collection[ast.AST] = (),
    ) -> None:
        """`run` must be of this very text.

        `covered` says that `script` is a module of other programs, and which of its functions they call.
        `libraries` are packages of the project into which calls are followed only a short way.
        With `on_gpu`, the script is imported, and these functions are read with unknown devices taken for the GPU.
        """
        sys.setrecursionlimit(max(sys.getrecursionlimit(), _RECURSION_LIMIT))
        self.script, self.workspace, self.run = script, workspace or Workspace(), run
        machine = self._machine = Interpreter(script, self.workspace, Evidence(run) if run else None)
        machine.skimming = covered is not None and not effort.is_about_training(script)
        machine.is_module = covered is not None or bool(on_gpu)
        machine.libraries = tuple(f"{folder}{os.sep}" for folder in libraries)
        names.run_module(machine, script, name=script.path.stem if on_gpu else "__main__")
        self.trains = any(call.op in ("backward", "fit", "train") for call in machine.calls)
        if on_gpu:
            analyse_on_gpu(machine, on_gpu)
        else:
            analyse_uncalled(machine, covered or ())
        self.events: list[Event] = machine.events
        self.all_calls: list[Call] = machine.calls
        self.stores: list[Store] = machine.stores
        self.loops: list[Block] = machine.loops
        self._values_at = machine.values_at
        self.modules: list[Frame] = list(machine.modules.values())  # the top level of each file that it reads
        machine.close_trace()
        self.cut_short: list[CutShort] = list(machine.cut_short.values())
        self.edits_at_the_use = False  # for a repair that is to be the reference, or whose first place did harm
        self._memo: dict[object, object] = {}
        self._users: dict[Source, list[Path]] = {}
        self._libraries = libraries
        self._others: dict[Source, Program] = {}

    @property
    def failure(self) -> Failure | None:
        return self.run.crash if self.run else None

    @property
    def sources(self) -> list[Source]:
        return [frame.source for frame in self.modules]

    def is_fully_read(self, module: Frame) -> bool:
        """Whether one of its `modules` needs no analysis of its own."""
        if effort.is_read_elsewhere(self._machine, module.source):
            return False
        machine = self._machine
        waiting = (
            one for one in machine.functions if one.node not in machine.entered or one.node in machine.specialised
        )
        return has_nothing_to_skim(module, waiting)

    @cached_property
    def _by_op(self) -> dict[str, list[Call]]:
        return _index(self.all_calls, attrgetter("op"))

    @cached_property
    def _by_name(self) -> dict[str, list[Call]]:
        return _index(self.all_calls, attrgetter("name"))

    def ops(self, *ops: str) -> list[Call]:
        """The calls with one of these bare names, whatever they are called on, in order."""
        return _in_order(self._by_op, ops)

    def calls(self, *names: str) -> list[Call]:
        """The calls with one of these full names, in order."""
        return _in_order(self._by_name, names)

    def has_word(self, *words: str) -> bool:
        """Whether any of its files names one of these attributes, keywords, functions or imports, run or not."""
        return any(has_word(source, word) for source in self.sources for word in words)

    def values_at(self, node: ast.expr) -> list[Value]:
        """What an expression stands for, once for each chain of calls that reaches it."""
        return self._values_at.get(node, [])

    def values_in(self, code: ast.AST) -> Iterator[Value]:
        """What an expression or a statement, and every expression inside it, stands for."""
        return (value for node in ast.walk(code) if isinstance(node, ast.expr) for value in self.values_at(node))

    def values(self) -> Iterator[Value]:
        return (value for values in self._values_at.values() for value in values)

    def attribute_nodes(self) -> Iterator[ast.Attribute]:
        """Each `a.b` that was read or called."""
        nodes = (node.func if isinstance(node, ast.Call) else node for node in self._values_at)
        return (node for node in nodes if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Load))

    def saw_every_call_of(self, function: ast.AST) -> bool:
        return function not in self._machine.skipped

    def saw_every_type_in(self, function: ast.AST) -> bool:
        """Whether no branch of it was left out for serving another type than its callers give."""
        return function not in self._machine.specialised

    def functions_entered(self) -> Iterator[Frame]:
        """One frame for each call of the project's functions."""
        return (call.body for call in self.all_calls if call.body is not None)

    def on_gpu(self, source: Source, functions: Collection[ast.AST]) -> Program:
        """These functions of one of its files, as someone with a GPU would call them."""
        return Program(source, self.workspace, libraries=[source.path.parent, *self._libraries], on_gpu=functions)

    def paths_of_others_using(self, source: Source) -> list[Path]:
        """The project's other scripts that import `source`."""
        if source not in self._users:
            self._users[source] = [p for p in self.workspace.graph.scripts_using(source.path) if p != self.script.path]
        return self._users[source]

    def others_using(self, source: Source) -> list[Program] | None:
        """Those scripts, analysed; None if they are too many to check."""
        paths = self.paths_of_others_using(source)
        if len(paths) > MAX_OTHER_SCRIPTS:
            return None
        scripts = [script for script in map(self.workspace.try_read, paths) if script is not None]
        for script in scripts:
            if script not in self._others:
                self._others[script] = Program(script, self.workspace, libraries=self._libraries)
        return [self._others[script] for script in scripts]


def _index(calls: list[Call], key: Callable[[Call], str]) -> dict[str, list[Call]]:
    index: dict[str, list[Call]] = {}
    for call in calls:
        index.setdefault(key(call), []).append(call)
    return index


def _in_order(index: dict[str, list[Call]], keys: Collection[str]) -> list[Call]:
    groups = [index[key] for key in index.keys() & keys]
    return groups[0].copy() if len(groups) == 1 else sorted(chain(*groups), key=attrgetter("time"))


def shared(query: Callable[[Program], T]) -> Callable[[Program], T]:
    """Work a query out once for each program, however many rules ask."""

    @wraps(query)
    def remembered(program: Program) -> T:
        if query not in program._memo:
            program._memo[query] = query(program)
        return cast("T", program._memo[query])

    return remembered
