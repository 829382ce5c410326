"""The `load_state_dict` that failed, and the objects that `torch.load` gave."""

from __future__ import annotations

import ast
import os

from codemods.facts.model.objects import container_of
from codemods.facts.queries.contexts import is_always_this_model, varies_by_option
from codemods.facts.queries.failures import calls_on_the_way, scene_of
from codemods.remedies.renaming import string_literal
from codemods.remedies.spelling import unindented
from codemods.rules import HOLE, Call, Edit, Note, Program, Replace, Value, Wrap
from codemods.smoke.result import Seen
from codemods.smoke.scene import FailedLoad


def failed_load(program: Program) -> tuple[Call, FailedLoad] | None:
    load = scene_of(program).load
    call = next((one for one in reversed(calls_on_the_way(program)) if one.op == "load_state_dict"), None)
    return (call, load) if call is not None and load is not None else None


def load_of(value: Value | None) -> Call | None:
    """The `torch.load` that gave this very object."""
    makers = [origin.call for origin in value.origins()] if value else []
    return makers[0] if len(makers) == 1 and makers[0] is not None and makers[0].name == "torch.load" else None


def holds_weights(seen: Seen) -> bool:
    return seen.kind == "dict" and bool(seen.items) and all(item.kind == "tensor" for item in seen.items)


def unwrapped(program: Program, model: Value, attribute: str) -> Edit:
    """Reach through a wrapper, in a way that also suits the bare model if there may be one."""
    if is_always_this_model(program, model):
        return Wrap(model.source, model.node, f"{HOLE}.{attribute}")
    code = unindented(model.source, model.node)
    return Replace(model.source, model.node, f"getattr({code}, {string_literal(model.source, attribute)}, {code})")


def saves_in(program: Program) -> list[Note]:
    return [Note(call, "a checkpoint is saved here") for call in program.calls("torch.save")[:1]]


def reads_files_of_one_form(program: Program, value: Value) -> bool:
    """Whether this checkpoint is always laid out alike, as far as the script shows."""
    saved = (call.argument(0, "obj") or Value() for call in program.calls("torch.save"))
    forms = {frozenset(held.keys if (held := container_of(one)) else ()) for one in saved}
    loads = [one.call for one in value.upstream() if one.call and one.call.name == "torch.load"]
    if frozenset() in forms and not all(holds_weights(seen) for call in loads for seen in call.result.seen):
        forms.add(frozenset(["?"]))  # it saves bare weights, and was given more
    forms |= {frozenset(seen.keys) for call in loads for seen in call.result.seen if forms - {frozenset()}}
    return len(forms) < 2 or not any(_may_read_own_file(program, call) for call in loads)


def _may_read_own_file(program: Program, load: Call) -> bool:
    """Whether a later run may load what this script saves, in place of the file that is there now."""
    path = load.argument(0, "f") or Value()
    saved = (call.argument(1, "f") or Value() for call in program.calls("torch.save") if call.time > load.time)
    own = _spellings(path)
    return varies_by_option(program, path) or any(not own.isdisjoint(_spellings(one)) for one in saved)


def _spellings(path: Value) -> set[object]:
    texts = (path.constant, *(seen.constant for seen in path.seen))
    code = [ast.dump(path.node)] if path.is_written else []
    return {*path.origins(), *code, *(os.path.normpath(text) for text in texts if isinstance(text, str))}
