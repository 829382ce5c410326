"""## Why it matters

A keyword that a library has renamed or dropped raises "got an unexpected keyword argument". Most are those of a
`Trainer`. After a run has failed on a missing name or keyword, any other that the installed libraries refuse
is listed too.

## Example

```diff
-TrainingArguments("out", evaluation_strategy="epoch")
+TrainingArguments("out", eval_strategy="epoch")
```

## When it holds back

- The project uses a version that still takes it, or tests the version first.
- One that comes out of a dict, or that has no exact successor, is explained.
"""

import ast
import re
from collections.abc import Iterator

from codemods.facts.project.text_search import per_source
from codemods.facts.queries.failures import scene_of
from codemods.facts.queries.library_names import calls_with_keyword, keyword_of
from codemods.rules import (
    Edit,
    Finding,
    Fix,
    Program,
    Replace,
    SetKeyword,
    Source,
    Spot,
    failed_with,
    failing_calls,
    quoted,
    rule,
    suits_any_operand,
)

from ._keywords import RETIRED_KEYWORDS, Retired
from ._successors import is_the_projects, release_of
from ._version_tests import is_fallback

_BY_KEYWORD = {retired.keyword: retired for retired in RETIRED_KEYWORDS}
_TAKERS = {
    name.removeprefix("torch.") if ".Tensor." in name else name: name for one in RETIRED_KEYWORDS for name in one.takers
}
_KEYWORD = re.compile(r"[(,]\s*(\w+) *=")


@suits_any_operand
@rule
def retired_keyword(program: Program) -> Iterator[Finding]:
    """A call passes a keyword that its library has renamed or dropped."""
    found = {(source, node, retired.keyword): (retired, taker) for source, node, retired, taker in _uses(program)}
    for (source, node, _), (retired, taker) in found.items():
        if not (is_fallback(source, node) or is_the_projects(program, source, taker)):
            yield _finding(source, node, retired, taker)
    for taker, keyword in scene_of(program).missing:
        for mention, node in calls_with_keyword(program, keyword, taker) if keyword else ():
            is_known = (mention.source, node, keyword) in found or ".lr_scheduler." in taker
            if mention.name == taker and not (is_known or is_fallback(mention.source, node)):
                message = f"`{taker}` takes no `{keyword}` in the installed version of {taker.partition('.')[0]}"
                yield Finding(Spot(mention.source, keyword_of(node, keyword) or node), message, crash=mention)


@per_source
def _keywords_in(source: Source) -> set[str]:
    return _BY_KEYWORD.keys() & _KEYWORD.findall(source.text)


def _uses(program: Program) -> Iterator[tuple[Source, ast.Call, Retired, str]]:
    """As the text names the callee; as the trace does, for a method or a `**`; and as a run has, for a subclass."""
    for keyword in sorted(set().union(*map(_keywords_in, program.sources))):
        retired = _BY_KEYWORD[keyword]
        for taker in retired.takers:
            calls = calls_with_keyword(program, keyword, taker.rpartition(".")[0])
            yield from ((mention.source, node, retired, taker) for mention, node in calls if mention.name == taker)
    for call in program.calls(*_TAKERS):
        for retired in (_BY_KEYWORD[keyword] for keyword in call.keywords if keyword in _BY_KEYWORD):
            if _TAKERS[call.name] in retired.takers and isinstance(call.node, ast.Call):
                yield call.source, call.node, retired, _TAKERS[call.name]
    refused = failed_with(program, r"^TypeError: (\S*?)\(\) got an unexpected keyword argument '(\w+)'")
    if refused and (failed := _BY_KEYWORD.get(refused[2])):
        takers = {name.rpartition(".")[2]: name for name in failed.takers}
        for call in failing_calls(program):
            named = [takers[word] for word in (call.op, *refused[1].split(".")) if word in takers]
            if named and isinstance(call.node, ast.Call):
                yield call.source, call.node, failed, named[0]
                break


def _finding(source: Source, node: ast.Call, retired: Retired, taker: str) -> Finding:
    old, new = retired.keyword, retired.successor
    advice = retired.advice or (f"it is `{new}` now" if new else "drop it")
    given, edits = keyword_of(node, old), list[Edit]()
    is_next = given is not None and node.keywords[0].arg == old and len(node.args) == retired.position
    if given is not None and is_next and not node.keywords[1:] and node.lineno == node.end_lineno:
        arguments = ", ".join(map(source.segment, (*node.args, given)))
        edits.append(Replace(source, node, f"{source.segment(node.func)}({arguments})"))
    elif given is not None and not retired.advice and keyword_of(node, new) is None:
        edits.append(SetKeyword(source, node, old, None, new_name=new))
    return Finding(
        Spot(source, given or node),
        f"{quoted(source.segment(node.func))} no longer takes `{old}`; {advice}",
        Fix.safe(*edits) if edits else None,
        crash=Spot(source, node),
        since=release_of(taker, retired.since),
        needs_that_release=any(isinstance(edit, SetKeyword) for edit in edits),
    )
