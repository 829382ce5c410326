"""## Why it matters

Braces without colons make a set. A set has neither keys nor an order, so the loader cannot collate it and raises
"default_collate: batch must contain tensors, numpy arrays, numbers, dicts or lists; found <class 'set'>".

## Example

```diff
 def __getitem__(self, index):
-    return {torch.tensor(column[index]) for name, column in self.encodings.items()}
+    return {name: torch.tensor(column[index]) for name, column in self.encodings.items()}
```

`{"image", x, "label", y}` gets its colons, and `{x, y}` becomes a tuple where the batches are unpacked.

## When it holds back

- A loader with a `collate_fn` of the program's own may want sets.
- The tuple is unsafe where two of its parts have one dtype and shape, since only their order tells them apart.
- Where the text does not give the keys, the set is explained and left.
"""

import ast
from collections.abc import Iterator

from codemods.facts.project.syntax import names_read
from codemods.rules import (
    Finding,
    Fix,
    Kind,
    Program,
    Replace,
    Value,
    contained_in,
    line_of,
    options_of,
    rule,
    same_object,
)

from ._samples import Draw, draws, is_only_collated


@rule
def sample_is_a_set(program: Program) -> Iterator[Finding]:
    """`__getitem__` returns a set where a dict or a tuple was meant."""
    for draw in draws(program):
        if not (draw.is_collated_by_torch or draw.is_collated_by_transformers):
            continue
        origins = (origin for option in options_of(draw.sample) for origin in option.origins())
        for made in (one for one in origins if one.kind is Kind.SET and one.is_written):
            message = f"{made} is a set, which the loader ({line_of(draw.call, made)}) cannot collate"
            code = _as_dict(made) or _as_tuple(program, made, draw)
            if code and is_only_collated(program, made):
                is_in_doubt = code.startswith("(") and _has_like_parts(made)
                message += "; it has no order, and two of its parts look alike" * is_in_doubt
                fix = Fix((Replace(made.source, made.node, code),), is_safe=not is_in_doubt)
                yield Finding(made, message, fix, crash=draw.call)
            else:
                advice = 'return a dict such as `{"input": x, "label": y}`, or a tuple'
                yield Finding(draw.place_for(made), f"{message}; {advice}", crash=draw.call)


def _has_like_parts(made: Value) -> bool:
    """Whether a run would pass just as well with two of them the other way round."""
    layouts = [(part.dtype, part.shape) for part in contained_in(made) if part.shape]
    return len(set(layouts)) < len(layouts)


def _as_dict(made: Value) -> str | None:
    text = made.source.segment
    match made.node:
        case ast.SetComp(
            element, [ast.comprehension(ast.Tuple([ast.Name(key), _]), ast.Call(ast.Attribute(_, "items")))]
        ):
            return _with_key(text(made.node), key) if key != "_" and not isinstance(element, ast.Tuple) else None
        case ast.SetComp(element, [ast.comprehension(ast.Name(key))]) if _looks_up(element, key):
            return _with_key(text(made.node), key)
        case ast.Set(parts) if len(parts) % 2 == 0 and all(
            _is_text(part) == (n % 2 == 0) for n, part in enumerate(parts)
        ):
            pairs = zip(parts[::2], parts[1::2], strict=True)
            return "{" + ", ".join(f"{text(key)}: {text(value)}" for key, value in pairs) + "}"
    return None


def _with_key(comprehension: str, key: str) -> str:
    body = comprehension[1:].lstrip()
    return f"{comprehension[: -len(body)]}{key}: {body}"


def _looks_up(element: ast.expr, key: str) -> bool:
    """`columns[key][index]`"""
    inner = (node.value for node in ast.walk(element) if isinstance(node, ast.Subscript))
    return any(isinstance(node, ast.Subscript) and names_read(node.slice) == {key} for node in inner)


def _is_text(node: ast.expr) -> bool:
    return isinstance(node, ast.Constant) and isinstance(node.value, str)


def _as_tuple(program: Program, made: Value, draw: Draw) -> str | None:
    batches = set(same_object.downstream(draw.call.result))
    targets = [call.node for call in program.calls("operator.unpack") if call.args[0] in batches]
    if not isinstance(made.node, ast.Set) or len(made.node.elts) < 2:
        return None
    fits = any(len(getattr(target, "elts", ())) == len(made.node.elts) for target in targets)
    return f"({made.source.segment(made.node)[1:-1]})" if fits else None
