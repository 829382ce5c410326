"""What a rule imports, ours or another package's. docs/writing-rules.md describes each name."""

from .facts.model.objects import Instance, contained_in, exact_items, instance_of, options_of
from .facts.model.slices import (
    gradient_flow,
    influence,
    readers,
    same_binding,
    same_memory,
    same_numbers,
    same_object,
    same_rows,
)
from .facts.model.trace import Block, Call, Event, Frame, Located, Note, Requirement, Spot, Store, Violation
from .facts.model.values import CPU, GPU, Derivation, Kind, Value, quoted
from .facts.operations import LayerCall, LossCall, layer_calls, loss_calls
from .facts.program import Program, shared
from .facts.queries.effects import may_affect
from .facts.queries.failures import crash_site, failed_with, failing_calls
from .facts.queries.order import inside, within
from .facts.queries.phrases import line_of, name_of, shape_of
from .facts.queries.violations import violations
from .facts.tables import ops
from .facts.tables.effects import Aspect
from .facts.training.model_calls import ModelCall, model_calls
from .facts.training.modes import mode_at
from .facts.training.states import State
from .facts.training.updates import backwards, updates
from .remedies.casting import Cast
from .remedies.placement import Change, Fault, remedies
from .rewrite.edits import HOLE, AddImport, Delete, Edit, Fix, Insert, Rename, Replace, SetKeyword, Wrap
from .rulebook.declaration import Alternative, Finding, Release, Stakes, opt_in_rule, rule, since, suits_any_operand
from .sources.source import Source

__all__ = [
    "CPU",
    "GPU",
    "HOLE",
    "AddImport",
    "Alternative",
    "Aspect",
    "Block",
    "Call",
    "Cast",
    "Change",
    "Delete",
    "Derivation",
    "Edit",
    "Event",
    "Fault",
    "Finding",
    "Fix",
    "Frame",
    "Insert",
    "Instance",
    "Kind",
    "LayerCall",
    "Located",
    "LossCall",
    "ModelCall",
    "Note",
    "Program",
    "Release",
    "Rename",
    "Replace",
    "Requirement",
    "SetKeyword",
    "Source",
    "Spot",
    "Stakes",
    "State",
    "Store",
    "Value",
    "Violation",
    "Wrap",
    "backwards",
    "contained_in",
    "crash_site",
    "exact_items",
    "failed_with",
    "failing_calls",
    "gradient_flow",
    "influence",
    "inside",
    "instance_of",
    "layer_calls",
    "line_of",
    "loss_calls",
    "may_affect",
    "mode_at",
    "model_calls",
    "name_of",
    "ops",
    "opt_in_rule",
    "options_of",
    "quoted",
    "readers",
    "remedies",
    "rule",
    "same_binding",
    "same_memory",
    "same_numbers",
    "same_object",
    "same_rows",
    "shape_of",
    "shared",
    "since",
    "suits_any_operand",
    "updates",
    "violations",
    "within",
]
