"""What one expression stands for, over all its callers and all the scripts that import it."""

from __future__ import annotations

import ast
from collections.abc import Iterable

from ...sources.source import Source
from ..library.devices import names_a_device
from ..model.objects import contained_in, instance_of, made_by
from ..model.slices import readers, same_object
from ..model.trace import Block, Call, Frame, blocks_around
from ..model.values import ARRAYS, Derivation, Kind, Value, walk
from ..program import Program
from ..project.syntax import ancestors
from ..tables import ops
from .order import conditions, within

_READ_SETTINGS = (
    "os.environ", "os.getenv", "sys.argv", "json.load", "yaml.", "tomllib.", "toml.", "configparser.", "omegaconf.",
)  # fmt: skip


def programs_reading(program: Program, source: Source) -> list[Program] | None:
    """This program, and the other scripts that import `source`. None if they cannot all be checked."""
    others = program.others_using(source)
    if source is program.script:
        return [program, *(others or ())]
    return None if others is None or is_loaded_unseen(program, source) else [program, *others]


def is_from_an_unseen_caller(value: Value) -> bool:
    """Whether it is the argument of a function that nothing is seen to call, such as a hook."""
    return all(not origin.parents and origin.call is None for origin in value.origins())


def is_loaded_unseen(program: Program, source: Source) -> bool:
    """Whether a file outside this program may load `source` by a name that it works out as it runs."""
    loaders = program.workspace.graph.possible_loaders(source.path)
    return bool(loaders) and not {one.path for one in program.sources}.issuperset(loaders)


def in_every_context(program: Program, value: Value) -> list[Value] | None:
    """None if the other scripts cannot all be checked. For the script's own code, see `in_importing_scripts`."""
    programs = [program] if value.source is program.script else programs_reading(program, value.source)
    return None if programs is None else [twin for one in programs for twin in one.values_at(value.node)]


def in_importing_scripts(program: Program, value: Value) -> list[Value]:
    """What an expression in one of the script's own functions stands for, where other scripts call that function."""
    if value.source is not program.script or value.frame is None or value.frame.function is None:
        return []
    twins = (twin for other in program.others_using(value.source) or () for twin in other.values_at(value.node))
    reached = ((twin, _root(twin.frame)) for twin in twins if twin.frame and is_reached(twin.frame))
    return [twin for twin, root in reached if root.source is not value.source]


def _root(frame: Frame) -> Frame:
    return [frame, *(call.frame for call in frame.callers())][-1]


def is_reached(frame: Frame) -> bool:
    """Whether the top level of a file leads here, and not only a function that nothing was seen to call."""
    return _root(frame).function is None


def runs_code(program: Program, source: Source, node: ast.expr | ast.stmt) -> bool:
    """Whether the program's top level leads to this code, or to a call of its function that was not followed."""
    if not all(map(program.saw_every_call_of, ancestors(source, node))):
        return True
    return any(value.frame is not None and is_reached(value.frame) for value in program.values_in(node))


def may_be_ruled_out(call: Call, value: Value) -> bool:
    """Whether `call` is one of the ways in which a function treats an argument, by a type or setting that is unknown.

    An argument that does not suit that way is then a sign that the other is taken.
    """
    for block in blocks_around(call.block) if call.failure is None else ():
        if not _chooses_once(block):
            continue
        arguments = (one for one in same_object.upstream(value) if one.frame is block.frame and not one.is_written)
        uses = readers(same_object.downstream(*arguments))
        if any(use.op not in ops.METADATA and not within(use, block) for use in uses):
            return True
    return False


def _chooses_once(block: Block) -> bool:
    """An undecided `if` in a function, whose test has the same answer whenever the function is called alike."""
    if block.certain or block.subject is None or not isinstance(block.node, (ast.If, ast.IfExp)):
        return False
    if block.frame.function is None or any(loop.frame is block.frame for loop in block.loops):
        return False
    sources = list(block.subject.upstream(lambda one: one.kind in (Kind.BOOL, Kind.INT, Kind.UNKNOWN)))
    if any(one.call is not None and one.call.op in ("isinstance", "is_tensor") for one in sources):
        return True
    return not any(one.derivation is Derivation.CARRY or one.kind in ARRAYS for one in sources)


def is_always_this_model(program: Program, model: Value) -> bool:
    """Whether no other branch, caller or script has a model here that may be wrapped otherwise."""
    twins = in_every_context(program, model) if model.is_written else None
    if twins is None or any(one.derivation is Derivation.JOIN for one in same_object.upstream(*twins)):
        return False
    return len({getattr(made_by(twin), "node", None) for twin in twins}) == 1


def _is_either(value: Value) -> bool:
    return value.derivation is Derivation.JOIN and value.kind is not Kind.DEVICE and not names_a_device(value)


def is_for_another_form(call: Call) -> bool:
    """Whether a branch that the text does not settle keeps it to data of one number of dims, or one dtype."""
    tests = [block.subject for block in conditions(call, None) if block.kind == "branch" and block.subject]
    steps = (one.call for one in walk(tests, lambda one: () if one.kind in ARRAYS else one.parents) if one.call)
    return any(step.op in ops.FORMS for step in steps)


def varies_by_branch(*values: Value) -> bool:
    """Whether other paths compute them from something else."""
    return any(map(_is_either, walk(values, lambda one: () if one.kind is Kind.DEVICE else one.parents)))


def _decided_by(value: Value) -> Iterable[Value]:
    index = value.call.args[1:] if value.call is not None and value.call.name == "operator.getitem" else []
    return () if value.kind is Kind.DEVICE else (*value.parents, *contained_in(value), *index)


def varies_by_option(program: Program, *values: Value) -> bool:
    """Whether a flag, a file of settings, the environment or a branch has a part in them, so that runs differ."""
    parsers = (instance_of(call.receiver) for call in program.calls("argparse.ArgumentParser.add_argument"))
    options = {option for parser in parsers if parser for option in parser.presumed.values()}
    sources = walk(values, _decided_by)
    return any(
        one in options
        or _is_either(one)
        or (one.call is not None and one.call.name.startswith(_READ_SETTINGS))
        or (one.kind is Kind.LIBRARY and str(one.constant).startswith(("os.environ", "sys.argv")))
        for one in sources
    )
