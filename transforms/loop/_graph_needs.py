"""Whether an evaluation builds a graph, and whether anything may need it."""

from __future__ import annotations

import ast
from collections.abc import Iterable

from codemods.facts.library.modules import MODEL_LIBRARIES
from codemods.facts.model.objects import Function, Method
from codemods.facts.model.slices import parts_of
from codemods.facts.model.summaries import summary_of
from codemods.facts.model.trace import blocks_around, blocks_since
from codemods.facts.model.values import SAME_OBJECT
from codemods.facts.project.syntax import walk_statements
from codemods.facts.project.text_search import code_offsets, nodes_at, per_source, words_in
from codemods.facts.queries.attributes import attribute_reads
from codemods.facts.queries.escapes import is_unread, unread_calls, within_reach
from codemods.facts.queries.identity import is_module, may_share_weights, modules_behind
from codemods.facts.queries.index import Index
from codemods.facts.queries.indirect import is_wrapped_out_of_sight, unscoped_grad_modes
from codemods.facts.queries.layouts import step_name
from codemods.facts.queries.library_names import mentions
from codemods.facts.queries.order import during, root_frame, statements_around
from codemods.facts.queries.picked_code import goes_to_picked_code, picked_values
from codemods.facts.tables.effects import HUBS_WITHOUT_GRADIENTS, PIPELINES_WITHOUT_GRADIENTS
from codemods.facts.training.learned import freezings, is_trained
from codemods.facts.training.model_calls import learning_statements, training_calls_of_same_model
from codemods.facts.training.updates import differentiated, differentiations
from codemods.rules import (
    Aspect,
    Call,
    Frame,
    Instance,
    Kind,
    ModelCall,
    Program,
    Source,
    Store,
    Value,
    backwards,
    contained_in,
    gradient_flow,
    inside,
    instance_of,
    may_affect,
    model_calls,
    readers,
    same_object,
    shared,
)

from ._evaluation import Evaluation, as_evaluation
from ._wrong_modes import is_in_eval_mode

_KNOWN_MAKES = ("torch.nn.", *MODEL_LIBRARIES)
_ASKS_FOR_GRADIENTS = {"requires_grad_", "retain_grad", "register_hook", "register_full_backward_hook", "enable_grad"}
_ABOUT_THE_GRAPH = _ASKS_FOR_GRADIENTS | {"requires_grad", "grad_fn", "grad", "backward", "is_grad_enabled"}
_RENEW_WEIGHTS = ("torch.nn.utils.prune.", "torch.nn.utils.weight_norm", "torch.nn.utils.spectral_norm")
_FORWARD_HOOKS = [f"register_{scope}forward_{when}hook" for scope in ("", "module_") for when in ("", "pre_")]


def has_gradients_on(program: Program, one: ModelCall) -> bool:
    """Where no caller is known, a backward pass or a call of `eval()` shows who is in charge."""
    call, root = one.call, root_frame(one.call)
    if call.grad_enabled is False or any(inner.grad_enabled is False for inner in one.inner if inner.op == "forward"):
        return False
    if is_wrapped_out_of_sight(program, call) or during(unscoped_grad_modes(program), 0, one.time):
        return False
    if _follows_its_mode(one):
        return False
    if _switches_gradients_off(program) and may_affect(program, one.model, Aspect.AUTOGRAD, (0, one.time)):
        return False
    if call.grad_enabled is not None or root.function is None:
        return bool(call.grad_enabled)
    managed = any(block.kind == "with" for block in blocks_around(call.block))
    owner = root.function.owner
    is_hook = owner is not None and owner.library_base not in ("", "torch.nn.Module")
    if managed or is_hook or root.function.decorators:
        return False
    return root in _in_charge(program) and not _is_named_under_no_grad(program, root)


def _is_named_under_no_grad(program: Program, function: Frame) -> bool:
    """Whether a call that was not followed, here or in a file that imports this one, switches gradients off for it."""
    name = getattr(function.node, "name", "")
    for source in (function.source, *program.workspace.importers(function.source.path)):
        for node in nodes_at(source, code_offsets(source, [rf"{name}\("])):
            managers = (item.context_expr for item in node.items) if isinstance(node, ast.With) else ()
            if any(not words_in(manager).isdisjoint(("no_grad", "inference_mode")) for manager in managers):
                return True
    return False


@shared
def _switches_gradients_off(program: Program) -> bool:
    """Whether any code, run or not, has `set_grad_enabled(False)`."""
    calls = (mention.call for mention in mentions(program, frozenset(["torch.set_grad_enabled"])))
    return any(getattr(given, "value", None) is False for call in calls if call for given in call.args)


def _follows_its_mode(one: ModelCall) -> bool:
    """Whether the model switches gradients by itself, in `forward` or in its own `train`."""
    if any(call.op == "set_grad_enabled" for call in one.inner):
        return True
    methods = (module.cls.find("train") for module in one.modules if module.cls is not None)
    return any("set_grad_enabled" in words_in(m.object.node) for m in methods if m and isinstance(m.object, Function))


@shared
def _in_charge(program: Program) -> set[Frame]:
    return {root_frame(call) for call in (*backwards(program), *program.calls("Module.eval"))}


@shared
def _attribute_stores(program: Program) -> Index[Store]:
    """By the name that is set, and by the value."""
    stores = (store for store in program.stores if store.owner is not None)
    return Index(stores, lambda store: (store.name, store.value))


def may_need_gradients(program: Program, evaluation: Evaluation) -> bool:
    one = evaluation.of
    calls = _calls_of(evaluation)
    graph = list(gradient_flow.downstream(*parts_of(one.call.result)))
    return (
        _asks_for_gradients(program, evaluation, calls)
        or bool(inside(differentiations(program), evaluation.span))
        or bool(may_affect(program, one.model, Aspect.AUTOGRAD, evaluation.span))
        or _is_watched(program, evaluation, calls)
        or any(one.reaches(set(same_object.upstream(owner))) for owner, _ in attribute_reads(program, "grad_fn"))
        or _fills_a_cache(program, one)
        or _renews_weights_that_a_loss_reads(program)
        or _is_meta_learning(program, one)
        or _may_be_loaded_with_gradients(program, one)
        or _has_dormant_backward(program, evaluation, calls)
        or _leaves_sight(program, one, graph)
        or _learns_elsewhere(program, evaluation, graph)
        or _may_be_differentiated_by_choice(program, graph)
        or may_train_unseen(program, evaluation)
    )


def models_handed_out(evaluation: Evaluation) -> list[Call]:
    """The calls in its loop that give a model to an unknown library, or a table's entry. Those may take gradients."""
    calls = evaluation.loop.calls if evaluation.loop else []
    unread = [call for call in calls if call.effects & Aspect.AUTOGRAD and any(map(_gives_a_model, _with_makers(call)))]
    from_tables = (call for call in calls if isinstance(getattr(call.node, "func", None), ast.Subscript))
    return [*unread, *(call for call in from_tables if any(map(is_module, call.args)))]


def _with_makers(call: Call) -> list[Call]:
    """It, and for a method, the calls that made its object, alone or in a tuple."""
    if call.receiver is None:
        return [call]
    parts = call.receiver.upstream(
        lambda one: one.kind is Kind.UNKNOWN and (one.call is None or one.call.op == "getitem")
    )
    return [call, *(one.call for one in (*call.receiver.origins(), *parts) if one.call)]


def _gives_a_model(call: Call) -> bool:
    is_unknown_library = bool(call.effects & Aspect.AUTOGRAD) and call.name.partition(".")[0] not in ("", "?", "Module")
    return is_unknown_library and any(map(_may_be_a_model, within_reach(call)))


def _may_be_a_model(value: Value) -> bool:
    """One, or a part of an object that is not known: `agent.to(device).network`."""
    is_member = value.kind is Kind.UNKNOWN and value.graph is None and isinstance(value.expression, ast.Attribute)
    return is_member or is_module(value)


def _may_be_loaded_with_gradients(program: Program, one: ModelCall) -> bool:
    """Whether the model comes from a module that a setting names, so that a run shows only one such `forward`."""
    pick = picked_values(program).get(one.model)
    return pick is not None and pick.op in ("import_module", "__import__")


def _may_be_differentiated_by_choice(program: Program, graph: list[Value]) -> bool:
    """Whether the graph goes to a function that a setting names, and some backward pass is not reached."""
    if not any(goes_to_picked_code(program, value) for value in graph):
        return False
    is_uncalled = any(root_frame(call).function is not None for call in differentiations(program))
    return is_uncalled or _has_unreached_backward(program, (module.source.tree for module in program.modules))


def _calls_of(evaluation: Evaluation) -> list[Call]:
    one, loop = evaluation.of, evaluation.loop
    return loop.calls if loop else [*one.inner, *(value.call for value in one.data if value.call is not None)]


def _asks_for_gradients(program: Program, evaluation: Evaluation, calls: list[Call]) -> bool:
    flags = _attribute_stores(program).about(["requires_grad"])
    shown = (getattr(value.node, "attr", "") for value in evaluation.of.consequences if value.is_written)
    return (
        any(call.op in _ASKS_FOR_GRADIENTS or {"requires_grad", "volatile"} & call.keywords.keys() for call in calls)
        or any(call.skipped and summary_of(call.skipped).named & Aspect.AUTOGRAD for call in calls)
        or bool(inside(flags, evaluation.span))
        or (evaluation.loop is None and bool(program.ops("register_forward_hook")))
        or not {"grad_fn", "requires_grad"}.isdisjoint(shown)
        or any(_branches_on_gradients(call.body.source, call.body.node) for call in evaluation.of.inner if call.body)
    )


@per_source
def _branches_on_gradients(_: Source, function: ast.AST) -> bool:
    """A layer that asks whether there is a graph may compute something else without one."""
    tests = (node.test for node in ast.walk(function) if isinstance(node, (ast.If, ast.IfExp)))
    return any(not words_in(test).isdisjoint(("requires_grad", "grad_fn", "is_grad_enabled")) for test in tests)


def needing_gradients_at_other_times(program: Program, statement: ast.stmt) -> set[ast.stmt]:
    """The statements of the passes within this one that may need gradients, whoever calls its function."""
    needing: set[ast.stmt] = set()
    for one in _passes_by_statement(program).about([statement]):
        evaluation = None if one.trains or one.call.grad_enabled is False else as_evaluation(program, one)
        if evaluation is not None and may_need_gradients(program, evaluation):
            needing.update(around for _, around in statements_around(one.call))
    return needing


@shared
def _passes_by_statement(program: Program) -> Index[ModelCall]:
    return Index(model_calls(program), lambda one: [statement for _, statement in statements_around(one.call)])


@shared
def _renews_weights_that_a_loss_reads(program: Program) -> bool:
    """Pruning and the old norms set `layer.weight` anew in each pass. A penalty on it then has that pass's graph."""
    if not any(call.name.startswith(_RENEW_WEIGHTS) for call in program.all_calls):
        return False
    return any(read in differentiated(program) for _, read in attribute_reads(program, "weight"))


def _fills_a_cache(program: Program, one: ModelCall) -> bool:
    """Whether the model keeps a result with its graph only now and then, so that a training pass may use it."""
    kept = (store for store in inside(program.stores, one.call) if instance_of(store.owner) in one.modules)
    tests = (
        (store, block.subject)
        for store in kept
        if store.value.graph
        for block in blocks_since(store.block, one.call.block)
    )
    return any(test is not None and store.previous in set(test.upstream()) for store, test in tests)


def _is_watched(program: Program, evaluation: Evaluation, calls: list[Call]) -> bool:
    """Whether a hook, which is not followed, may look at the graph or keep a part of it for a backward pass."""
    one = evaluation.of
    managers = (block.subject for block in blocks_around(one.call.block) if block.kind == "with" and block.subject)
    made = (origin.call for manager in managers for origin in manager.origins() if origin.call)
    if any(call.op == "saved_tensors_hooks" for call in (*made, *calls)):
        return True
    hooks = [
        hook
        for call in program.ops(*_FORWARD_HOOKS)
        if call.receiver is None or _may_be_part(program, call.receiver, one)
        for hook in (*call.args[:1], *call.keywords.values())[:1]
    ]
    if any(not words_in(code).isdisjoint(_ABOUT_THE_GRAPH) for code in map(_code_of, hooks) if code):
        return True
    later = (call for call in differentiations(program) if call.time > one.time) if hooks else ()
    return any(not _has_its_own_pass(program, call, one.time) for call in later)


def _may_be_part(program: Program, layer: Value, one: ModelCall) -> bool:
    return layer.kind is not Kind.MODULE or may_share_weights(program, layer, one.model)


def _code_of(hook: Value) -> ast.AST | None:
    obj = hook.object.function.object if isinstance(hook.object, Method) else hook.object
    if isinstance(obj, Instance) and obj.cls is not None:
        return obj.cls.node
    return obj.node if isinstance(obj, Function) else None


def _has_its_own_pass(program: Program, backward: Call, since: int) -> bool:
    """Whether a model has been called for it after the time `since`, which gives the hooks newer tensors."""
    return any(other.trains for other in during(model_calls(program), since, backward.time))


def _is_meta_learning(program: Program, one: ModelCall) -> bool:
    """Whether its function has taken gradients that are to be differentiated in turn."""
    run = one.call.frame.caller
    return run is not None and any("create_graph" in call.keywords for call in inside(differentiations(program), run))


@shared
def _differentiating_nodes(program: Program) -> set[ast.AST]:
    return {call.node for call in differentiations(program)}


def _has_dormant_backward(program: Program, evaluation: Evaluation, calls: list[Call]) -> bool:
    """Whether it holds a backward pass that this program never reaches, but other settings or callers may."""
    bodies = {call.body.node for call in calls if call.body is not None}
    return _has_unreached_backward(program, (next(evaluation.statements())[1], *bodies))


def _has_unreached_backward(program: Program, bodies: Iterable[ast.AST]) -> bool:
    reached = _differentiating_nodes(program)
    calls = [node for body in bodies for node in ast.walk(body) if isinstance(node, ast.Call)]
    if any(node not in reached and _called_name(node) in ("backward", "grad") for node in calls):
        return True
    idle = {_called_name(node) for node in calls if not program.values_at(node)}
    return bool(idle) and not idle.isdisjoint(_functions_that_differentiate(program))


@shared
def _functions_that_differentiate(program: Program) -> set[str]:
    """The names of the project's functions that take a gradient, or call one that does, as an attack's do."""
    functions = [
        (one.name, {_called_name(node) for node in ast.walk(one) if isinstance(node, ast.Call)})
        for source in program.sources
        if "backward(" in source.text or "grad(" in source.text
        for one in walk_statements(source.tree.body, into_definitions=True)
        if isinstance(one, ast.FunctionDef)
    ]
    direct = {name for name, called in functions if not called.isdisjoint(("backward", "grad"))}
    return direct | {name for name, called in functions if not called.isdisjoint(direct)}


def _called_name(call: ast.Call) -> str:
    return getattr(call.func, "attr", "") or getattr(call.func, "id", "")


def _leaves_sight(program: Program, one: ModelCall, graph: list[Value]) -> bool:
    """Whether the graph goes to an unknown caller, or to a library along with an optimizer or the weights."""
    root = root_frame(one.call)
    if root.function is not None:
        kept = (store.value for store in program.stores if store.owner is not None)
        if not set(graph).isdisjoint(parts_of(*root.returns, *root.yields, *kept)):
            return True
    return any(
        use.name.startswith("torchviz.")
        or any(value.kind is Kind.OPTIMIZER for value in use.inputs)
        or (is_unread(use) and any(_holds_weights(program, one, value, graph) for value in use.inputs))
        for use in readers(graph)
    )


def _holds_weights(program: Program, one: ModelCall, value: Value, graph: list[Value]) -> bool:
    is_holder = value.kind in (Kind.MODULE, Kind.ITERATOR, Kind.LIST, Kind.TUPLE) and value not in graph
    return is_holder and not one.modules.isdisjoint(modules_behind(program, value))


def _learns_elsewhere(program: Program, evaluation: Evaluation, graph: list[Value]) -> bool:
    """Whether another of the project's scripts may need a graph from a statement that only evaluates here."""
    link, statement = next(evaluation.statements())
    if statement in learning_statements(program) or link.frame.function is None:
        return False
    others = program.others_using(link.source)
    if others is None:
        return not set(graph).isdisjoint(parts_of(*link.frame.returns))
    return any(statement in learning_statements(other) for other in others)


def may_train_unseen(program: Program, evaluation: Evaluation) -> bool:
    """Whether unread code may do the backward pass: `scaler(loss, optimizer)`, `learner.adapt(loss)`, a hook."""
    one = evaluation.of
    if one.call.grad_enabled is False or is_in_eval_mode(program, one):
        return False
    if _has_idle_optimizer(program, one):
        return True
    steps = (call for call in _calls_of(evaluation) if call.op in ("step", "zero_grad"))
    if any(call.receiver and call.receiver.kind is Kind.UNKNOWN for call in steps):
        return True
    held = list(gradient_flow.downstream(*parts_of(one.call.result)))
    keepers = [store.owner.object for store in _attribute_stores(program).about(held) if store.owner]
    return bool(_dead_ends(program).about([*held, *keepers]))


@shared
def _dead_ends(program: Program) -> Index[Call]:
    """The unread calls that are made for their effect, by the values and objects that they are given."""

    def given(call: Call) -> list[object]:
        return [key for value in contained_in(*call.args, *call.keywords.values()) for key in (value, value.object)]

    unused = (
        call for call in filter(is_unread, unread_calls(program)) if not call.result.children and not call.result.uses
    )
    return Index((call for call in unused if not call.name.startswith("torchmetrics.")), given)


@shared
def _optimized(program: Program) -> set[Instance]:
    made = (call.result for call in program.all_calls if call.result.kind is Kind.OPTIMIZER)
    return {module for optimizer in made for module in modules_behind(program, optimizer)}


def _has_idle_optimizer(program: Program, one: ModelCall) -> bool:
    """With an optimizer and no training in sight, this may be the training."""
    return not is_trained(program, one) and not one.modules.isdisjoint(_optimized(program))


def _is_read_without_detaching(one: ModelCall) -> bool:
    """Whether a model of unknown make gives what goes straight to numpy, which would refuse a graph."""
    is_unknown = all(module.cls is None and not module.type.startswith(_KNOWN_MAKES) for module in one.modules)
    outputs = gradient_flow.downstream(*parts_of(one.call.result)) if is_unknown else ()
    return any(use.op == "numpy" for output in outputs for use in output.uses)


def _switches_gradients_off_itself(one: ModelCall) -> bool:
    whole = one.model.upstream(lambda value: value.derivation in SAME_OBJECT or step_name(value.call) == "to")
    if any(value.call and PIPELINES_WITHOUT_GRADIENTS.match(value.call.name) for value in whole):
        return True
    if one.call.body is None and any(given.call and given.call.name.startswith("PIL.") for given in one.call.args):
        return True  # What takes a picture that is no tensor is a library's pipeline, and no plain model.
    loads = (value.call for value in one.model.upstream() if value.call and value.call.name == "torch.hub.load")
    repositories = (load.argument(0, "repo_or_dir") for load in loads)
    return any(given and str(given.constant).startswith(HUBS_WITHOUT_GRADIENTS) for given in repositories)


def is_frozen(program: Program, one: ModelCall) -> bool:
    """Whether its weights are said to need no gradients, so that it builds no graph."""
    if not (frozen := freezings(program).touching(one.model)):
        return _is_read_without_detaching(one) or _switches_gradients_off_itself(one)
    trained = max(
        (other.time for other in training_calls_of_same_model(program, one) if other.time < one.time), default=None
    )
    if trained is not None:
        return any(trained < owner.time < one.time for owner in frozen)
    return not is_trained(program, one)
