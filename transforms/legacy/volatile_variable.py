"""## Why it matters

`volatile=True` once switched gradients off for all that was computed from a tensor. Since torch 0.4 it only warns, so
evaluation builds graphs and may run out of memory, and a target that was meant to be fixed is trained through.

## Example

```diff
-from torch.autograd import Variable
-for images, labels in test_loader:
-    images = Variable(images, volatile=True)
-    output = model(images)
+with torch.no_grad():
+    for images, labels in test_loader:
+        output = model(images)
```

`no_grad` goes around the loop if nothing in it trains, and otherwise around the model's call. Where one
loop serves both phases, it is `set_grad_enabled(phase == "train")`. The file's other `Variable` wrappers go too, with
their import. The fix is unsafe where a gradient may flow through that call today. A flag in a module that several
scripts share stays while one of the others still needs its `no_grad`.

## When it holds back

- Gradients are off there already, the flag is never true, or no model is seen to take the tensor.
- The finding edits nothing where the same statements also train and no plain condition tells the two apart,
  or where `no_grad` would put a masked transformer encoder on its fast path, which gives other numbers.
"""

import ast
from collections.abc import Iterable, Iterator

from codemods.facts.library.scalars import truth
from codemods.facts.model.trace import blocks_since
from codemods.facts.project.syntax import names_bound, names_read, parent_of, statement_in, statement_of, suite_of
from codemods.facts.project.text_search import words_in
from codemods.facts.queries.library_names import attributes_named, keyword_of, scope_of
from codemods.rewrite.edits import Enclose
from codemods.rules import Call, Delete, Edit, Finding, Fix, Kind, Program, Source, contained_in, ops, rule, since

from ._inference import Inference, enclose_in_no_grad, model_calls_on, with_gradients_only_if
from ._variables import VARIABLE, may_be_volatile, other_arm, unwrap, wrappers
from ._version_tests import is_fallback

_MESSAGE = "`volatile` no longer does anything, so gradients are on; use `with torch.no_grad():`"
_OPERATIONS = ops.POINTWISE | ops.PRODUCTS | ops.VIEWS | ops.JOINS | ops.REDUCTIONS | {"Variable", "inverse", "len"}


@since("torch", "0.4")
@rule
def volatile_variable(program: Program) -> Iterator[Finding]:
    """`volatile=True` is relied on to switch gradients off, which it no longer does."""
    if not program.has_word("volatile"):
        return
    wanted = wrappers(program, "volatile-variable")
    found = [(mention, call) for mention, call in wanted if not is_fallback(mention.source, call)]
    tidied = {call for _, call in wrappers(program, "variable-wrapper")}
    runs: dict[ast.Call, list[Call]] = {call: [] for _, call in found}
    for run in program.calls(VARIABLE):
        if isinstance(run.node, ast.Call) and run.node in runs:
            runs[run.node].append(run)
    uses = {call: _uses(program, runs[call]) for call in runs if may_be_volatile(call)}
    intended = {use for call, used in uses.items() if _is_decided(runs[call]) for use in used}
    for source in dict.fromkeys(mention.source for mention, call in found if call in uses):
        own = {call: mention for mention, call in found if mention.source is source}
        used = [call for call in own if any(use.grad_enabled is not False for use in uses.get(call, ()))]
        always = [
            call for call in used if _is_decided(runs[call]) and enclose_in_no_grad(program, uses[call], intended)
        ]
        together = enclose_in_no_grad(program, [use for call in always for use in uses[call]], intended)
        repairs = {
            call: together if call in always else _by_condition(program, runs[call][0], uses[call]) for call in used
        }
        settled = {call: repair for call, repair in repairs.items() if repair is not None}
        enclosing = dict.fromkeys(edit for repair in settled.values() for edit in repair.edits)
        idle = {call: runs[call] for call in own if call in uses and call not in used}
        mended = {*settled, *_companions(source, idle, {call: uses[call] for call in settled}, enclosing)}
        elsewhere = _in_other_scripts(program, source, mended)
        if elsewhere is None and any(edit.source is not program.script for edit in enclosing):
            mended = set()
        edits = list(enclosing)
        if elsewhere is not None and enclosing.keys() >= set(elsewhere):
            dropped = [call for call in own if call in mended or (call not in uses and call in tidied)]
            edits += [*unwrap(program, source, dropped), *_flag_resets(source)]
        fix = Fix(tuple(edits), is_safe=not any(repair.changes_gradients for repair in settled.values()))
        for call in own:
            if call in mended or call in used or (call in uses and not runs[call] and _only_infers(source, call)):
                yield Finding(own[call], _MESSAGE, fix if call in mended else None)


def _only_infers(source: Source, call: ast.Call) -> bool:
    """For code that was not reached: the flag is plainly set, in a function that neither trains nor says `no_grad`."""
    is_set, scope = isinstance(keyword_of(call, "volatile"), ast.Constant), scope_of(source, call)
    is_plain = is_set and words_in(scope).isdisjoint(("backward", "no_grad", "inference_mode"))
    return is_plain and _may_go_into_a_model(source, call, scope)


def _may_go_into_a_model(source: Source, wrapper: ast.Call, scope: ast.AST) -> bool:
    """Whether it, or a variable that it is put in, is returned or given to something that is no operation."""
    names = names_bound([statement_of(source, wrapper)])
    for node in ast.walk(scope):
        match node:
            case ast.Return(ast.expr() as result):
                given = [result]
            case ast.Call(callee, arguments) if getattr(callee, "attr", getattr(callee, "id", "")) not in _OPERATIONS:
                given = arguments
            case _:
                continue
        if not names.isdisjoint(names_read(*given)) or any(wrapper in ast.walk(one) for one in given):
            return True
    return False


def _companions(
    source: Source, idle: dict[ast.Call, list[Call]], settled: dict[ast.Call, list[Call]], edits: Iterable[Edit]
) -> set[ast.Call]:
    """The wrappers that feed no model but are covered by the repair: a label's, or those for a machine with no GPU."""
    blocks = (edit.nodes for edit in edits if isinstance(edit, Enclose))
    enclosed = {node for block in blocks for statement in block for node in ast.walk(statement)}
    results = contained_in(*(use.result for uses in settled.values() for use in uses))
    outputs = {value for result in results for value in result.downstream()}
    found = {
        call
        for call, runs in idle.items()
        if call in enclosed or any(not outputs.isdisjoint(run.result.downstream()) for run in runs)
    }
    twins = {node for call in (*settled, *found) for one in other_arm(source, call) for node in ast.walk(one)}
    return found | {call for call, runs in idle.items() if not runs and call in twins}


def _in_other_scripts(program: Program, source: Source, mended: set[ast.Call]) -> list[Edit] | None:
    """A shared module's flags are the only sign of what its other users need, so they stay while any needs a repair."""
    others = program.others_using(source) if mended and source is not program.script else []
    if others is None:
        return None
    edits: list[Edit] = []
    for other in others:
        runs = [run for run in other.calls(VARIABLE) if run.node in mended]
        uses = _uses(other, runs)
        repair = enclose_in_no_grad(other, uses, uses) if _is_decided(runs) else None
        if repair is None or repair.changes_gradients:
            return None
        edits += repair.edits
    return edits


def _is_decided(runs: list[Call]) -> bool:
    return all(truth(run.keywords["volatile"]) is not None for run in runs)


def _uses(program: Program, runs: list[Call]) -> list[Call]:
    """The model calls that a wrapper may have been meant to spare a graph."""
    volatile = (run for run in runs if truth(run.keywords["volatile"]) is not False)
    uses = (_from_outside(program, run, use) for run in volatile for use in model_calls_on(program, run.result))
    return list(dict.fromkeys(uses))


def _from_outside(program: Program, wrapper: Call, use: Call) -> Call:
    """The call that leads to `use`, where that is in a model's method or another file: others may train through it."""
    own = {wrapper.frame, *(call.frame for call in wrapper.frame.callers())}
    while use.frame not in own and use.frame.caller is not None and use.grad_enabled is not False:
        is_method = use.frame.receiver is not None and use.frame.receiver.kind is Kind.MODULE
        if not is_method and use.source in (program.script, wrapper.source):
            break
        use = use.frame.caller
    return use


def _by_condition(program: Program, wrapper: Call, uses: list[Call]) -> Inference | None:
    """Keep gradients on only where the flag is false, or where the wrapper's branch is not taken."""
    flag, branch = wrapper.keywords["volatile"].node, wrapper.block
    if not isinstance(flag, ast.Constant):
        is_always_run = all(not blocks_since(branch, use.block) for use in uses if use.frame is wrapper.frame)
        return with_gradients_only_if(program, _negated(flag), wrapper, uses) if is_always_run else None
    if branch is None or branch.frame is not wrapper.frame or not isinstance(branch.node, ast.If):
        return None
    suite = suite_of(wrapper.source, branch.node)
    instead = branch.node.orelse if branch.taken else branch.node.body
    if any("volatile" in words_in(statement) for statement in instead):
        return None
    if not all(statement_in(suite, use.source, use.node) for use in uses):
        return None
    test = branch.node.test
    return with_gradients_only_if(program, _negated(test) if branch.taken else test, wrapper, uses)


def _negated(test: ast.expr) -> ast.expr:
    match test:
        case ast.UnaryOp(ast.Not(), operand):
            return operand
        case ast.Compare(left, [ast.Eq() | ast.NotEq() as op], others):
            return ast.Compare(left, [ast.NotEq() if isinstance(op, ast.Eq) else ast.Eq()], others)
    return ast.UnaryOp(ast.Not(), test)


def _flag_resets(source: Source) -> Iterator[Edit]:
    """`target.volatile = False`, which was needed before a result could join a graph."""
    for target in attributes_named(source, "volatile"):
        match parent_of(source, target):
            case ast.Assign([_], ast.Constant(False)) as statement:
                yield Delete(source, statement)
