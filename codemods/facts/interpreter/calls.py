"""Calls. The project's own functions are followed with the caller's facts; the rest go to the library's models."""

from __future__ import annotations

import ast
from typing import NamedTuple

from ...sources.source import Source
from ..library.dispatch import call_library, finish_call, method_name
from ..library.modules import forget_placement, initialise, kind_of_class
from ..model.joining import join
from ..model.machine import Machine, Node
from ..model.objects import (
    Choice,
    Class,
    Container,
    Function,
    Instance,
    LibraryMethod,
    Method,
    container_of,
    exact_items,
    instance_of,
    sequence,
    unknown,
)
from ..model.slices import same_object
from ..model.summaries import summary_of
from ..model.trace import Block, Call, Frame
from ..model.values import CPU, GPU, Derivation, Kind, Value, constant
from ..project.syntax import FUNCTIONS
from ..project.text_search import nodes_at, offsets_of, per_source
from ..tables.effects import Aspect
from . import attributes, effort, names
from .failing_layer import add_failing_layer
from .settings import is_ruled_out

_NO_GRAD = {"torch.no_grad", "torch.inference_mode"}
_PLAIN_DECORATORS = {"setter", "builtins.staticmethod", "builtins.classmethod"}  # these put no grad mode back


class Arguments(NamedTuple):
    positional: list[Value]
    keywords: dict[str, Value]
    unplaced: list[Value]  # from a `*` or `**` whose length or keys are unknown

    def bound_by(self, method: Method) -> Arguments:
        return Arguments([*method.args, *self.positional], {**method.keywords, **self.keywords}, self.unplaced)


def evaluate(m: Machine, node: ast.Call) -> Value:
    if isinstance(node.func, ast.Attribute):
        owner = m.evaluate(node.func.value)
        callee = m.locate(attributes.read_attribute(m, owner, node.func.attr, node.func, called=True), node.func)
        if callee.seen and callee.kind is Kind.MODULE:
            names.recognise(m, callee)
            _keep_observed_layer(owner, node.func.attr, callee)
    else:
        callee = m.evaluate(node.func)
    if callee.seen and callee.kind is Kind.UNKNOWN:
        callee = names.functions_seen(m, callee) or callee
    return invoke(m, callee, _arguments(m, node), node)


def _keep_observed_layer(owner: Value, name: str, callee: Value) -> None:
    """Make a layer that only the run has shown a part of its module, so that it is the same one at the next call."""
    module, layer = instance_of(owner), instance_of(callee)
    if module is not None and layer is not None and layer.made is None and name not in module.attributes:
        module.attributes[name] = callee.alias()
        layer.moved_by = module.moved_by if layer.device == module.device else None


def _spread(m: Machine, item: Value, whole: Value) -> Value:
    value = item.alias(Derivation.SPREAD)
    value.locate(whole.node, m.frame, m.block, m.time)
    return value


def _arguments(m: Machine, node: ast.Call) -> Arguments:
    arguments = Arguments([], {}, [])
    for argument in node.args:
        value = m.evaluate(argument.value if isinstance(argument, ast.Starred) else argument)
        if not isinstance(argument, ast.Starred):
            (arguments.unplaced if arguments.unplaced else arguments.positional).append(value)
        elif (items := exact_items(value)) is not None and not arguments.unplaced:
            arguments.positional.extend(_spread(m, item, value) for item in items)
        else:
            known = container_of(value)
            parts = known.items if known and known.items else [m.element(value, argument)]
            arguments.unplaced.extend(_spread(m, part, value) for part in parts)
    for keyword in node.keywords:
        value = m.evaluate(keyword.value)
        if keyword.arg is not None:
            arguments.keywords[keyword.arg] = value
            continue
        entries = container_of(value) or Container([m.subscript(value, Value(Kind.STR), keyword.value)], exact=False)
        arguments.keywords.update({str(key): _spread(m, item, value) for key, item in entries.keys.items()})
        if not entries.exact:
            arguments.unplaced.extend(_spread(m, item, value) for item in entries.items or [unknown()])
    return arguments


def invoke(m: Machine, callee: Value, arguments: Arguments, node: Node) -> Value:
    obj = callee.object
    if callee.kind is Kind.LIBRARY:
        return call_library(m, node, callee.constant, None, *arguments)
    if isinstance(obj, LibraryMethod) and obj.name == "load_from_checkpoint" and isinstance(obj.receiver.object, Class):
        model = _instantiate(m, obj.receiver.object, Arguments([], arguments.keywords, [unknown()]), node)
        if (arguments.keywords.get("map_location") or unknown()).constant != CPU:
            forget_placement(model)  # it goes where its checkpoint is loaded
        return model
    if isinstance(obj, LibraryMethod) and obj.name == "forward" and (layer := _library_module(obj.receiver)):
        return _call_object(m, obj.receiver, layer, arguments, node)
    if isinstance(obj, LibraryMethod):
        return call_library(m, node, method_name(obj.receiver, obj.name), obj.receiver, *arguments)
    if isinstance(obj, Choice):
        return _any_of(m, obj, obj.options[0].block, arguments, node)
    if isinstance(obj, Method) and not isinstance(obj.function.object, Function):
        return invoke(m, obj.function, arguments.bound_by(obj), node)
    if isinstance(obj, Class):
        return _instantiate(m, obj, arguments, node)
    if isinstance(obj, Instance):
        return _call_object(m, callee, obj, arguments, node)
    if not isinstance(obj, (Function, Method)):
        return call_library(m, node, "?", callee, *arguments)
    receiver = obj.args[0] if isinstance(obj, Method) and obj.args else None
    call = m.begin_call(node, "", receiver, *arguments)
    return _follow(m, call, callee, arguments)


def _library_module(value: Value) -> Instance | None:
    obj = instance_of(value)
    return obj if obj is not None and obj.cls is None and value.kind is Kind.MODULE else None


def _any_of(m: Machine, choice: Choice, chosen_in: Block | None, arguments: Arguments, node: Node) -> Value:
    callee = getattr(node, "func", None)
    # `layers[0]` is one of them for sure, though which is not known.
    indices = m.values_at.get(callee.slice, [])[-1:] if isinstance(callee, ast.Subscript) else []
    is_one_for_sure = any(index.integer is not None for index in indices)

    def blurred(value: Value) -> Value:
        # Which of the callees gets this very value may depend on the branch, or on the pass of a loop.
        carried = any(one.derivation is Derivation.CARRY for one in same_object.upstream(value))
        if value.shape is None or not (carried or is_one_for_sure or m.is_conditional(chosen_in)):
            return value
        return value.derive(Derivation.CARRY, shape=None, dtype=None)

    loose = arguments._replace(positional=[blurred(value) for value in arguments.positional])
    results = []
    possible = [option for option in choice.options if not is_ruled_out(m, option)]
    for option in possible or choice.options:
        with m.inside("branch", node, certain=False):
            results.append(invoke(m, option, loose, node))
    return join(results)


def _device_of_holder(value: Value) -> str | None:
    """A batch object moves its tensors with it. `batch.x` is taken for one of them where it is a model's input."""
    if value.kind is not Kind.UNKNOWN or not isinstance(value.expression, ast.Attribute):
        return None
    holders = [holder for origin in value.origins() if origin.call is None for holder in origin.parents]
    is_moved = (
        len(holders) == 1 and holders[0].kind is Kind.UNKNOWN and (instance_of(holders[0]) or Instance()).moved_by
    )
    return GPU if is_moved and holders[0].device == GPU else None


def _call_object(m: Machine, callee: Value, obj: Instance, arguments: Arguments, node: Node) -> Value:
    if callee.kind is Kind.UNKNOWN and obj.cls is None and obj.moved_by and not obj.type.startswith("torch.nn."):
        # What is moved and then called is a model, wherever it came from.
        callee.kind, callee.device = Kind.MODULE, None
        result = call_library(m, node, "Module.forward", callee, *arguments)
        result.graph = result.graph and None  # it may be a metric
        return result
    is_module = callee.kind is Kind.MODULE
    for given in arguments.positional[:1] if is_module else ():
        given.device = given.device or _device_of_holder(given)
    if obj.has_input_hook:
        arguments = arguments._replace(positional=[unknown(value) for value in arguments.positional])
    method = obj.cls and (obj.cls.find("__call__") or (obj.cls.find("forward") if is_module else None))
    if method:
        call = m.begin_call(node, "Module.forward" if is_module else "", callee, *arguments)
        return _follow(m, call, Value(Kind.FUNCTION, object=Method(method, (callee,))), arguments)
    if not is_module:
        return call_library(m, node, f"{obj.type}.__call__" if obj.type else "?", callee, *arguments)
    name = f"{obj.type}.forward" if obj.type.startswith("torch.nn.") else "Module.forward"
    result = call_library(m, node, name.replace("torch.nn.Module.", "Module."), callee, *arguments)
    if result.call is not None:
        add_failing_layer(m, result.call)
    return result


def _instantiate(m: Machine, cls: Class, arguments: Arguments, node: Node) -> Value:
    call = m.begin_call(node, "", None, *arguments)
    obj = Instance(cls.library_base.strip("?"), cls, call)
    value = Value(kind_of_class(cls), object=obj)
    m.instances.setdefault(cls, []).append(obj)
    initialise(m, value)
    if (constructor := cls.find("__init__")) is not None:
        _follow(m, call, Value(Kind.FUNCTION, object=Method(constructor, (value,))), arguments)
    elif cls.fields is not None:
        given = {**dict(zip(cls.fields, arguments.positional, strict=False)), **arguments.keywords}
        for name in cls.fields:
            default = None if arguments.unplaced else cls.find(name)
            obj.attributes[name] = (given.get(name) or default or unknown()).alias()
        call.modelled = True
        if cls.find("__post_init__"):
            m.call_method(value, "__post_init__", [], node)
    elif cls.library_base:
        call_library(m, node, method_name(value, "__init__"), value, *arguments)
    call.modelled, call.end = call.modelled or constructor is None, m.tick()
    call.result = value.alias()
    call.result.call = call
    return call.result


@per_source
def _generators_in(source: Source) -> set[ast.AST]:
    around = nodes_at(source, offsets_of(source, "yield"))
    return {node for node in around if isinstance(node, FUNCTIONS) and _yields(node)}


def _yields(node: ast.AST) -> bool:
    queue = list(ast.iter_child_nodes(node))
    for inner in queue:
        if isinstance(inner, (ast.Yield, ast.YieldFrom)):
            return True
        if not isinstance(inner, (*FUNCTIONS, ast.ClassDef)):
            queue.extend(ast.iter_child_nodes(inner))
    return False


def _follow(m: Machine, call: Call, callee: Value, arguments: Arguments) -> Value:
    function = callee.object
    if isinstance(function, Method):
        arguments = arguments.bound_by(function)
        function = function.function.object
    # Where a run has failed on such a call, its body shows what the missing argument is for.
    is_invalid = isinstance(function, Function) and call.failure is None and _misfits(function, call, arguments)
    if not isinstance(function, Function) or is_invalid or not effort.can_follow(m, call, function):
        if isinstance(function, Function):
            m.skipped.add(function.node)
            call.skipped = function
            _may_move_itself(call, function, arguments)
        return finish_call(m, call, None)
    call.modelled = True
    call.result = run_function(m, function, arguments, call).alias()
    call.result.call, call.end = call, m.tick()
    if call.name == "Module.forward":
        add_failing_layer(m, call)
    return call.result


def _misfits(function: Function, call: Call, arguments: Arguments) -> bool:
    """A call with too few arguments or too many raises before the body, in which they would be in the wrong places."""
    parameters = function.node.args
    positional = (*parameters.posonlyargs, *parameters.args)
    unfilled = positional[len(arguments.positional) :]
    required = unfilled[: max(len(unfilled) - len(parameters.defaults), 0)]
    is_exact = not (arguments.unplaced or function.decorators)
    # A framework passes only what the function asks for.
    spare = (one.node for one in arguments.positional[len(positional) :] if one.is_written and not parameters.vararg)
    has_too_many = isinstance(call.node, ast.Call) and any(node in call.node.args for node in spare)
    return is_exact and (has_too_many or any(parameter.arg not in arguments.keywords for parameter in required))


def _may_move_itself(call: Call, method: Function, arguments: Arguments) -> None:
    """A constructor or a `to` that was not followed may have taken its module off the CPU."""
    for owner in arguments.positional[:1] if method.owner is not None and call.name != "Module.forward" else ():
        if (instance_of(owner) or Instance()).device == CPU and summary_of(method).named & Aspect.DEVICE:
            forget_placement(owner)


def run_function(m: Machine, function: Function, arguments: Arguments, call: Call | None) -> Value:
    node, closure = function.node, function.closure
    frame = Frame(closure.source, node, closure, call, function)
    frame.is_generator = node in _generators_in(closure.source)
    if function.owner is not None and arguments.positional:
        frame.receiver = arguments.positional[0]
    if call is not None:
        call.body = frame
    m.entered[node] = m.entered.get(node, 0) + 1
    outer, grad_enabled, start = m.frame, m.grad_enabled, m.time
    frame.deadline = effort.deadline_for(m, function)
    frame.statement = outer.statement if isinstance(node, ast.Lambda) else node
    m.frame = frame
    if not _NO_GRAD.isdisjoint(function.decorators) or "torch.enable_grad" in function.decorators:
        m.grad_enabled = "torch.enable_grad" in function.decorators
    elif function.has_unseen_wrapper and m.grad_enabled:
        m.grad_enabled = None  # it may switch gradients off
    try:
        _bind_parameters(m, function, arguments)
        if isinstance(node, ast.Lambda):
            frame.returns.append(m.evaluate(node.body))
        elif m.execute(node.body):
            frame.returns.append(constant(None))
    finally:
        m.frame = outer
        if frame.deadline and not outer.deadline:
            m.excursions += m.time - start
        if not _PLAIN_DECORATORS.issuperset(function.decorators):
            m.grad_enabled = grad_enabled
    if "contextlib.contextmanager" in function.decorators:
        return unknown()
    return sequence(Kind.ITERATOR, frame.yields, exact=False) if frame.is_generator else join(frame.returns)


def _bind_parameters(m: Machine, function: Function, arguments: Arguments) -> None:
    parameters = function.node.args
    positional = [parameter.arg for parameter in (*parameters.posonlyargs, *parameters.args)]
    given = dict(zip(positional, arguments.positional, strict=False))
    named = {*positional, *(parameter.arg for parameter in parameters.kwonlyargs)}
    given.update({name: value for name, value in arguments.keywords.items() if name in named})
    exact = not arguments.unplaced
    if parameters.vararg:
        rest = [*arguments.positional[len(positional) :], *arguments.unplaced]
        given[parameters.vararg.arg] = sequence(Kind.TUPLE, rest, exact=exact)
    if parameters.kwarg:
        extra: dict[object, Value] = {name: value for name, value in arguments.keywords.items() if name not in named}
        given[parameters.kwarg.arg] = Value(
            Kind.DICT, object=Container(list(arguments.unplaced), exact, extra, born=m.block)
        )
    for name in dict.fromkeys([*positional, *sorted(named), *given]):
        value = given.get(name) or (function.defaults.get(name) if exact else None) or unknown(*arguments.unplaced)
        bound = (m.evaluate(value) if isinstance(value, ast.Constant) else value).alias()
        bound.frame, bound.block = m.frame, m.block
        names.bind(m, name, bound, function.node)
