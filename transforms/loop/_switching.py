"""Switch a model's mode, or autograd, around an evaluation."""

from __future__ import annotations

import ast
from collections.abc import Collection, Iterable, Iterator

from codemods.facts.model.trace import blocks_around
from codemods.facts.project.syntax import ancestors, names_read, suite_of
from codemods.facts.queries.index import Index
from codemods.facts.queries.order import conditions, in_order, innermost_loop, repeats, root_frame, statements_around
from codemods.facts.training.model_calls import (
    calls_of_same_model,
    is_updated,
    learning_statements,
    training_calls_of_same_model,
    varies_with,
)
from codemods.facts.training.modes import frozen_parts, last_switches, switches, written_switches
from codemods.facts.training.states import Transition
from codemods.remedies.spelling import name_for
from codemods.rules import (
    Block,
    Call,
    Edit,
    Event,
    Insert,
    Instance,
    Kind,
    ModelCall,
    Program,
    Replace,
    SetKeyword,
    State,
    Value,
    backwards,
    influence,
    inside,
    instance_of,
    model_calls,
    same_object,
    shared,
)

from ._evaluation import Evaluation, feeds_learning
from ._phases import phase_test
from ._wrong_modes import is_mistaken, switch_before


def _model_name(one: ModelCall, link: Event, statement: ast.stmt) -> str | None:
    """The model's name just before `statement`, if its `train` and `eval` are the usual switches."""
    classes = [module.cls for module in one.modules if module.cls]
    if not all(_is_a_switch(method) for cls in classes for name in ("train", "eval") if (method := cls.find(name))):
        return None
    if hidden_switch(one):
        return None
    own = (block for block in blocks_around(link.block) if block.frame is link.frame)
    starts = [block.start for block in own if statement in (block.node, *ancestors(link.source, block.node))]
    start = min([link.time, *starts])
    if _may_not_exist_at(one, start):
        return None
    # One object of the analysis stands for each model of an ensemble, so only the loop over them can name it.
    aliases = list(same_object.upstream(one.model))
    if any(loop.start >= start and varies_with(aliases, loop) for loop in repeats(one.call)):
        return None
    name = name_for(one.model.object, link.frame, start)
    node = one.model.node
    if name is None and one.model.frame is link.frame and isinstance(node, (ast.Subscript, ast.Attribute)):
        is_plain = not any(isinstance(part, ast.Call) for part in ast.walk(node))
        if is_plain and statement in ancestors(link.source, node) and names_read(node).isdisjoint(_rebinds(statement)):
            return link.source.segment(node)
    return name


def hidden_switch(one: ModelCall) -> str | None:
    """The method that something like `model.train = False` has replaced."""
    return next((name for module in one.modules for name in ("train", "eval") if name in module.attributes), None)


def _may_not_exist_at(one: ModelCall, time: int) -> bool:
    """Whether the model is made under a setting, and its pass is under a test of that setting which comes later."""
    made = (instance_of(one.model) or Instance()).made
    tests = (block for block in conditions(one.call, None) if block.start >= time)
    return made is not None and not _settings_tested(conditions(made, None)).isdisjoint(_settings_tested(tests))


def _settings_tested(blocks: Iterable[Block]) -> set[Value]:
    return set(influence.upstream(*(block.subject for block in blocks if block.kind == "branch" and block.subject)))


def _is_a_switch(method: Value) -> bool:
    """A `train` or `eval` of the project's own may be its loop. A switch takes only the mode, and passes it on."""
    node = getattr(method.object, "node", None)
    if not isinstance(node, ast.FunctionDef):
        return True
    takes_the_mode = [parameter.arg for parameter in node.args.args[1:]] in ([], ["mode"])
    return takes_the_mode and ("super" in names_read(node) or _only_switches(node))


def _only_switches(method: ast.FunctionDef) -> bool:
    called = {getattr(node.func, "attr", "") for node in ast.walk(method) if isinstance(node, ast.Call)}
    return called <= {"train", "eval", "children", "modules"}


def _rebinds(statement: ast.stmt) -> set[str]:
    names = (node for node in ast.walk(statement) if isinstance(node, ast.Name))
    return {name.id for name in names if isinstance(name.ctx, ast.Store)}


def _own_statements(program: Program, evaluation: Evaluation) -> Iterator[tuple[Event, ast.stmt]]:
    """The statements that hold this evaluation and never any training."""
    return (found for found in evaluation.statements() if found[1] not in learning_statements(program))


def place_for_no_grad(program: Program, evaluation: Evaluation) -> tuple[Event, ast.stmt, str] | None:
    """The statement to enclose, with the condition under which it trains, if it ever does."""
    link, statement = next(evaluation.statements())
    if statement in learning_statements(program) and (test := phase_test(program, evaluation.loop)):
        return link, statement, test
    return next(((link, statement, "") for link, statement in _own_statements(program, evaluation)), None)


@shared
def _zeroing_statements(program: Program) -> set[ast.stmt]:
    return {call.statement for call in program.ops("zero_grad")}


def to_training_mode(program: Program, one: ModelCall, along_with: Collection[ModelCall] = ()) -> Insert | None:
    """`model.train()` before the loop of steps, or before the pass itself if that loop also evaluates."""
    if frozen_parts(program, one.model):
        return None  # it would thaw that part
    loop = innermost_loop(one.call)
    known = [switch.event for switch in switches(program, one.model) if switch.state is State.EVAL]
    others = [other.call for other in calls_of_same_model(program, one) if not (other.trains or other in along_with)]
    found = list(statements_around(one.call))
    if loop is not None:
        at_loop = next((n for n, (link, s) in enumerate(found) if link.frame is loop.frame and s is loop.node), 0)
        is_mixed = inside(known, loop) or inside(others, loop)
        inner = found[:at_loop][::-1]
        # A function that does the whole step is the place for its switch.
        steps = inside(backwards(program), loop)
        inner.sort(key=lambda place: place[0].frame is loop.frame or not any(s.frame is place[0].frame for s in steps))
        phases = (run for call in others for run in repeats(call) if run.node is loop.node and run is not loop)
        idle = next(phases, None)
        test = None if is_mixed else phase_test(program, idle)
        if test and (name := _model_name(one, *found[at_loop])):
            return Insert(loop.source, found[at_loop][1], f"{name}.train({test})")
        found = inner if is_mixed else found[at_loop : at_loop + 1] + inner
        if idle is not None:
            # The validation goes through this loop too, so only a branch that it never takes will do.
            reached = {event.statement for event in idle.events}
            found = [place for place in found if reached.isdisjoint(suite_of(place[0].source, place[1]))]
    evaluating = {statement for call in others for _, statement in statements_around(call)}
    for link, statement in found:
        if statement not in evaluating and (name := _model_name(one, link, statement)):
            suite = suite_of(link.source, statement)
            above = suite[: suite.index(statement)][-1:]
            opens_step = not _zeroing_statements(program).isdisjoint(above)
            return Insert(link.source, above[0] if opens_step else statement, f"{name}.train()")
    return None


def to_eval_mode(program: Program, evaluation: Evaluation) -> list[Edit] | None:
    """`model.eval()` before it, and `model.train()` before any training that would then run in eval mode."""
    one = evaluation.of
    last = switch_before(program, one)
    if last is not None and is_mistaken(program, last, one) and isinstance(last.event.node, ast.Call):
        source, method = last.event.source, last.event.node.func
        edit = Replace(source, method, source.segment(method).removesuffix("train") + "eval")
        return _with_switches_back(program, one, next(evaluation.statements())[1], edit)
    link, statement = next(evaluation.statements())
    if (test := phase_test(program, evaluation.loop)) and (name := _model_name(one, link, statement)):
        trained = (other.call for other in training_calls_of_same_model(program, one))
        if all(any(loop.node is statement for loop in call.loops) for call in trained):
            return [Insert(link.source, statement, f"{name}.train({test})")]
    switching = (place for switch in switches(program, one.model) for _, place in statements_around(switch.event))
    taken = {*learning_statements(program), *(place for place in switching if isinstance(place, ast.For))}
    for link, statement in _own_statements(program, evaluation):
        for above in ancestors(link.source, statement):
            if not isinstance(above, (ast.With, ast.For)) or above in taken or not _model_name(one, link, above):
                break
            statement = above
        if name := _model_name(one, link, statement):
            return _with_switches_back(program, one, statement, Insert(link.source, statement, f"{name}.eval()"))
    return None


def _with_switches_back(program: Program, one: ModelCall, statement: ast.stmt, edit: Edit) -> list[Edit] | None:
    # One switch serves the later passes of its step too.
    later = list(_trained_afterwards(program, one, statement))
    firsts = {(other.call.block, other.model.object): other for other in reversed(later)}
    back = [to_training_mode(program, other, later) for other in in_order(firsts.values())]
    if None in back:
        return None
    inserts = list(dict.fromkeys(filter(None, back)))
    return [edit, *(own for own in inserts if not any(_makes_needless(other, own, one) for other in inserts))]


def _makes_needless(first: Insert, second: Insert, evaluated: ModelCall) -> bool:
    """Whether the same switch is made further up in its block, with no evaluation in between."""
    suite = suite_of(second.source, second.node)
    if first is second or first.code != second.code or first.node not in suite[: suite.index(second.node)]:
        return False
    between = suite[suite.index(first.node) : suite.index(second.node)]
    return all(statement not in between for _, statement in statements_around(evaluated.call))


def follow_mode(dropout: Call) -> Edit | None:
    """Give `F.dropout` the mode of the module whose method calls it."""
    owner = dropout.frame.receiver
    name = name_for(owner.object, dropout.frame, dropout.time) if owner and owner.kind is Kind.MODULE else None
    if name is None or not isinstance(dropout.node, ast.Call):
        return None
    return SetKeyword(dropout.source, dropout.node, "training", f"{name}.training")


@shared
def _passes_by_node(program: Program) -> Index[ModelCall]:
    return Index(model_calls(program), lambda one: [one.call.node])


def _trained_afterwards(program: Program, one: ModelCall, statement: ast.stmt) -> Iterator[ModelCall]:
    """The passes with a part in the training that follow any run of `statement`, with no `train()` on the way."""
    alike = _passes_by_node(program).about([one.call.node])
    runs = [other for other in alike if any(s is statement for _, s in statements_around(other.call))]
    same = {other for run in runs for other in calls_of_same_model(program, run)}
    # An attack in a function that nothing calls takes gradients, but may as well serve an evaluation.
    same = {other for other in same if root_frame(other.call) is root_frame(one.call) or is_updated(program, other)}
    for trained in in_order({other for other in same if other.trains or feeds_learning(program, other)}):
        added = [Transition(run.call, State.EVAL) for run in runs if not run.modules.isdisjoint(trained.modules)]
        known = in_order([*(own for own in written_switches(program, trained.model) if not own.frozen), *added])
        if any(last in added for last in last_switches(program, trained.model, trained.call, known)):
            yield trained
