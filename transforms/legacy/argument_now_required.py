"""## Why it matters

`yaml.load` has needed a `Loader` since PyYAML 6, and `torch.stft` a `return_complex` since torch 2.0. The fix spells
out the last default that each had, so the results stay as they were.

## Example

```diff
-config = yaml.load(file)
+config = yaml.load(file, Loader=yaml.FullLoader)
-frames = torch.stft(wave, 512)
+frames = torch.stft(wave, 512, return_complex=False)
```

## When it holds back

- The project uses a version that needs neither, or the call is a fallback for one.
- The argument may come from `*` or `**`.
- `stft` of a complex signal needs nothing. Where the signal's dtype is not known, the finding edits nothing.
"""

import ast
from collections.abc import Iterator

from codemods.facts.library.dtypes import FLOATS
from codemods.facts.queries.library_names import Mention, mentions
from codemods.remedies.renaming import spelled
from codemods.rules import (
    Finding,
    Fix,
    Kind,
    Program,
    Release,
    SetKeyword,
    Value,
    readers,
    rule,
    same_object,
    suits_any_operand,
)

from ._successors import is_the_projects
from ._version_tests import is_fallback

# Each function's parameter, with its position.
REQUIRED = {"yaml.load": ("Loader", 1), "yaml.load_all": ("Loader", 1), "torch.stft": ("return_complex", 9)}
_OF_COMPLEX_NUMBERS = ("abs", "angle", "real", "imag", "conj", "view_as_real")
_NAMES = frozenset(REQUIRED)


@suits_any_operand
@rule
def argument_now_required(program: Program) -> Iterator[Finding]:
    """A call leaves out an argument that has lost its default, as `yaml.load` has its `Loader`."""
    for mention in mentions(program, _NAMES) if any(map(_may_call, (one.text for one in program.sources))) else ():
        (keyword, position), source, call = REQUIRED[mention.name], mention.source, mention.call
        if call is None or is_fallback(source, call) or is_the_projects(program, source, mention.name):
            continue
        is_spread = any(isinstance(one, ast.Starred) for one in call.args)
        if is_spread or len(call.args) > position or any(one.arg in (None, keyword) for one in call.keywords):
            continue
        message = f"`{mention.name}` now needs `{keyword}`"
        if mention.name == "torch.stft":
            yield from _of_transform(program, mention, call, message)
            continue
        loader = spelled(source, mention.node, "yaml.FullLoader")
        fix = Fix.safe(SetKeyword(source, call, keyword, loader[0]), *loader[1]) if loader else None
        yield Finding(mention, message, fix, crash=mention, since=Release("yaml", "6.0"))


def _may_call(text: str) -> bool:
    return "yaml" in text or "stft" in text


def _of_transform(program: Program, mention: Mention, call: ast.Call, message: str) -> Iterator[Finding]:
    signals = [value for node in call.args[:1] for value in program.values_at(node)]
    makers = (one.call for signal in signals for one in signal.upstream() if one.call)
    if any("complex" in str(one.dtype) for one in signals) or any(_is_complex(one.name, *one.inputs) for one in makers):
        return
    is_real = bool(signals) and all(signal.dtype in FLOATS for signal in signals)
    message += " for a real signal; `False` gives the real and imaginary parts in a last dim, as it used to"
    uses = readers(same_object.downstream(*program.values_at(call)))
    if is_read_as_complex := any(use.op in _OF_COMPLEX_NUMBERS for use in uses):
        message += ", but its reader suits `True`"
    is_settled = is_real and not is_read_as_complex
    fix = Fix.safe(SetKeyword(mention.source, call, "return_complex", "False")) if is_settled else None
    yield Finding(mention, message, fix, crash=mention, since=Release("torch", "2.0"))


def _is_complex(name: str, *given: Value) -> bool:
    words = (name, *(str(one.constant) for one in given if one.kind is Kind.LIBRARY))
    return any(part in word for word in words for part in ("complex", "cfloat", "cdouble", "fft", "polar"))
