"""## Why it matters

`torch.save` makes no folders. The script trains for an epoch, or to its end, and then loses the result.

## Example

```diff
+os.makedirs(os.path.dirname(path), exist_ok=True)
 torch.save(model.state_dict(), path)
```

## When it holds back

- It needs a run. A path that belongs to another machine, such as a mounted drive, makes the run inconclusive.
- A folder whose name is nearly that of one which is there, or which the script makes or loads from, is
  explained.
- So is a file whose namesake the script later loads from another folder, or that its `glob` or `listdir` would
  not find.
- So is a path with something left to fill in, such as `~`, `$HOME` or `{name}`.
- A path that is worked out in the call by anything but joining and formatting is explained.
"""

import ast
import posixpath
import re
from collections.abc import Iterator
from difflib import get_close_matches

from codemods.facts.queries.contexts import varies_by_option
from codemods.facts.queries.order import stands_alone
from codemods.remedies.renaming import string_literal
from codemods.remedies.spelling import spelled_or_imported, unindented
from codemods.rules import (
    Call,
    Finding,
    Fix,
    Insert,
    Program,
    Value,
    failed_with,
    failing_calls,
    influence,
    line_of,
    rule,
    suits_any_operand,
)

_FILLED_BY = {"~": "`os.path.expanduser`", "$": "`os.path.expandvars`"}
_LEFT_UNFILLED = re.compile(r"^~|\$?\{[^/]*\}|\$\w+|%\d*[sd]")


@suits_any_operand
@rule
def output_folder_missing(program: Program) -> Iterator[Finding]:
    """A checkpoint is saved into a folder that nothing makes."""
    found = failed_with(program, "Parent directory (.*) does not exist")
    for call in failing_calls(program)[:1] if found else ():
        if found and (slip := _other_slip(program, call, found[1])):
            yield Finding(call, slip, crash=call)
            continue
        path, fix = call.argument(1, "f"), None
        spelled = spelled_or_imported(program, call.frame, call.time, "os.makedirs")
        if call.name == "torch.save" and path and spelled and spelled[0] == "os.makedirs" and _is_plain(path.node):
            folder = f"os.path.dirname({unindented(call.source, path.node)})"
            if isinstance(path.node, ast.Constant) and re.fullmatch(r"[\w./ -]+", str(path.node.value)):
                folder = string_literal(call.source, posixpath.dirname(str(path.node.value)))
            elif varies_by_option(program, path) or len(program.values_at(path.node)) > 1:
                folder += f" or {string_literal(call.source, '.')}"  # It may be a bare name.
            edit = Insert(call.source, call.statement, f"os.makedirs({folder}, exist_ok=True)")
            fix = Fix.safe(edit, *spelled[1]) if stands_alone(call) else None
        yield Finding(
            call, f"{call} writes into a folder that is not there; create it first, with `os.makedirs`", fix, crash=call
        )


def _other_slip(program: Program, save: Call, missing: str) -> str | None:
    """The message for a path that may be wrong itself, so that making its folder would be no repair."""
    if left := _LEFT_UNFILLED.search(missing):
        how = _FILLED_BY.get(left[0][0], "an f-string")
        return f"{save} takes `{left[0]}` in its path as it is spelt; {how} fills it in"
    if date := _date_with_a_slash(save):
        message = f"{date} ({line_of(date, save)}) puts a `/` into the path, which makes `{missing}` a folder"
        return f"{message}; use another separator, or create it first"
    start = f"{save} writes into `{missing}`, which is not there"
    if making := _maker_of(program, missing):
        return f"{start}; {line_of(making, save)} makes a folder of that name, but later or elsewhere"
    if other := _similar_folder(program, missing):
        return f"{start}; {other}, so one of the two may be misspelt"
    if load := _load_of_namesake(program, save, missing):
        return f"{start}; {line_of(load, save)} then loads a file of that name from another folder"
    if search := _search_above(program, save, missing):
        return f"{start}; {search} ({line_of(search, save)}) then looks only in the folder above it"
    return None


def _date_with_a_slash(save: Call) -> Call | None:
    makers = (one.call for one in (save.argument(1, "f") or Value()).upstream() if one.call)
    dates = (call for call in makers if call.op == "strftime")
    return next((call for call in dates if any(re.search("/|%[Dx]", text) for text in _texts_in(*call.args))), None)


def _maker_of(program: Program, missing: str) -> Call | None:
    return next((call for call in program.ops("makedirs", "mkdir") if missing in _texts_behind([call])), None)


def _similar_folder(program: Program, missing: str) -> str | None:
    """What points to a folder of nearly that name: "the script makes `runs`"."""
    made = [
        one for one in _texts_behind(program.ops("makedirs", "mkdir")) if not missing.startswith(f"{one.rstrip('/')}/")
    ]
    read = {posixpath.normpath(posixpath.dirname(one) or one) for one in _texts_behind(program.calls("torch.load"))}
    if near := get_close_matches(missing, made, n=1, cutoff=0.85):
        return f"the script makes `{near[0]}`"
    if (own := posixpath.normpath(missing)) in read:
        return None
    if near := get_close_matches(own, sorted(read), n=1, cutoff=0.85):
        return f"the script loads from `{near[0]}`"
    wanted = program.script.path.parent / own
    # `run2` beside `run1` is the next of a series.
    beside = [one.name for one in wanted.parent.glob("*/") if _without_digits(one.name) != _without_digits(wanted.name)]
    near = get_close_matches(wanted.name, sorted(beside), n=1, cutoff=0.85)
    return f"`{near[0]}` is" if near else None


def _load_of_namesake(program: Program, save: Call, missing: str) -> Call | None:
    names = {posixpath.basename(one) for one in _texts_in(save.argument(1, "f")) if "." in one.strip("./")}
    for load in (load for load in program.calls("torch.load") if load.time > save.time):
        texts = _texts_behind([load])
        is_elsewhere = not any(part in text for text in texts for part in missing.split("/")[-1:])
        if is_elsewhere and not names.isdisjoint(map(posixpath.basename, texts)):
            return load
    return None


def _search_above(program: Program, save: Call, missing: str) -> Call | None:
    above = posixpath.dirname(posixpath.normpath(missing))
    searches = (call for call in program.calls("glob.glob") if call.time > save.time)
    if found := next((call for call in searches if above in map(posixpath.dirname, _texts_behind([call]))), None):
        return found
    listings = (call for call in program.calls("os.listdir") if call.time > save.time and program.calls("torch.load"))
    return next((call for call in listings if above in map(posixpath.normpath, _texts_behind([call]))), None)


def _without_digits(name: str) -> str:
    return re.sub(r"\d", "", name)


def _texts_behind(calls: list[Call]) -> list[str]:
    return _texts_in(*(one for call in calls for one in call.inputs[:1]))


def _texts_in(*paths: Value | None) -> list[str]:
    given = influence.upstream(*filter(None, paths))
    names = (name for one in given for name in (one.constant, *(seen.constant for seen in one.seen)))
    return [name for name in names if isinstance(name, str)]


def _is_plain(path: ast.expr) -> bool:
    """Whether it can be worked out twice."""
    calls = (node for node in ast.walk(path) if isinstance(node, ast.Call))
    return all(
        getattr(call.func, "attr", getattr(call.func, "id", "")) in ("join", "format", "str", "Path") for call in calls
    )
