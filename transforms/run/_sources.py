"""Where the failing operation's layer and operands came from."""

from __future__ import annotations

from itertools import chain

from codemods.facts.model.sizes import show_shape
from codemods.facts.model.values import ARRAYS
from codemods.facts.queries.failures import failing_values, scene_of
from codemods.facts.queries.provenance import number_in, setting_of, size_trail, sizes_of, telling_axes
from codemods.facts.queries.run_places import calls_at, place_at
from codemods.rules import Note, Program, Value, contained_in, crash_site, failing_calls, instance_of, same_rows

_TAKES = ("in_features", "in_channels", "num_features", "input_size", "num_embeddings", "embed_dim", "d_model")


def layer_notes(program: Program) -> list[Note]:
    layer = next(reversed(scene_of(program).modules), None)
    if layer is None or not layer.made or (layer.seen.types[0].startswith("__main__.") and not layer.path):
        return []
    notes = [Note(place_at(program, layer.made), f"`{layer.path or layer.name}` is made here")]
    makers = [call for call in calls_at(program, layer.made) if call.op == layer.name]
    settings = dict(layer.seen.settings)
    for obj in filter(None, (instance_of(call.result) for call in makers)):
        sizes = (
            obj.attributes[name]
            for name in _TAKES
            if name in obj.attributes and name in settings and number_in(obj.attributes[name]) == settings[name]
        )
        notes += [
            note
            for size in sizes
            for note in setting_of(program, size)
            if note.at.node.lineno != notes[0].at.node.lineno
        ]
    return notes


def _operands(program: Program) -> list[Value]:
    calls = failing_calls(program)
    given = [value for call in calls[-1:] for value in contained_in(*call.inputs)] or failing_values(program)
    return [value for value in given if value.kind in ARRAYS and value.written.is_written]


def operand_notes(program: Program) -> list[Note]:
    """For each size that the error names, where it arose. Failing that, where each operand was worked out."""
    message = program.failure.message if program.failure else ""
    operands, notes = _operands(program), []
    for value in operands:
        trails = (size_trail(program, value, axis) for axis in telling_axes(value, operands, message))
        notes += [*chain(*trails), *_makers(value)]
    here = crash_site(program)
    return [note for note in notes if (note.at.source, note.at.node.lineno) != (here.source, here.node.lineno)]


def _makers(value: Value) -> list[Note]:
    """Where it was last worked out, and where its numbers came into the program."""
    made = [one for one in same_rows.upstream(value) if one.is_written and one.call and one.call.body is None]
    made = [one for one in made if one.node is not value.node]
    return [Note(one, f"{value} comes from {one}{_form(one)}") for one in dict.fromkeys((*made[:1], *made[-1:]))]


def _form(value: Value) -> str:
    sizes = sizes_of(value)
    return "" if sizes is None or value.dtype is None else f", which is {value.dtype} {show_shape(sizes)}"
