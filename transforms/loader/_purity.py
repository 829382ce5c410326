"""What a library call does besides giving a result: draw random numbers, print, or change its inputs."""

from __future__ import annotations

import ast
from collections import Counter
from collections.abc import Iterable

from codemods.facts.library.data import DRAW
from codemods.facts.model.objects import Function, held_by
from codemods.facts.model.values import ARRAYS
from codemods.facts.project.syntax import names_read
from codemods.facts.queries.escapes import within_reach
from codemods.rules import Aspect, Call, Kind, Value, instance_of, ops

IMMUTABLE = (Kind.INT, Kind.FLOAT, Kind.BOOL, Kind.STR, Kind.NONE, Kind.DEVICE, Kind.LIBRARY, Kind.FUNCTION)

_RANDOM_FAMILIES = ("random.", "numpy.random.", "time.", "sklearn.datasets.make_", "torch.distributions.", "secrets.")
_PURE_FAMILIES = (
    "operator.", "torch.utils.data.", "torch.optim.", "torch.Generator", "torchvision.transforms.", "os.path.",
    "os.cpu_count", "math.", "str.", "pathlib.Path", "Tensor.", "ndarray.", "DataFrame.", "Series.", "json.load",
    "torch.nn.functional.", "torch.nn.utils.rnn.", "torch.cuda.is_available", "sklearn.preprocessing.", "copy.",
    "functools.partial", "itertools.chain", "numpy.linalg.", "torch.linalg.", "transformers.DataCollator",
    "Dataset.__init__", "DataLoader.__init__", "re.", "collections.", "csv.", "pickle.load", "yaml.", "numpy.fft.",
    "sklearn.datasets.", "sklearn.feature_extraction.", "sklearn.model_selection.", "sklearn.utils.class_weight.",
    "torch.fft.", "numpy.lib.stride_tricks.", "scipy.signal.", "scipy.sparse.", "torch.cuda.device_count",
    "multiprocessing.cpu_count", "time.sleep",
)  # fmt: skip
_PURE_BUILTINS = set(
    "len int float str bool list tuple dict set range zip enumerate min max sum abs round sorted reversed super "
    "isinstance hasattr getattr format any all filter ord chr divmod pow type slice frozenset".split()
)
WRITING_OPS = set(
    "save savez savez_compressed savetxt tofile to_csv to_pickle to_parquet to_json imwrite imsave save_image dump "
    "write_text write_bytes unlink rename".split()
)
_READING_METHODS = set(
    "items values keys get copy index count __len__ parameters named_parameters format replace split strip rstrip "
    "lstrip lower upper startswith endswith splitlines encode decode tokenize batch_encode_plus encode_plus".split()
)
_GENERATORS = (
    "numpy.random.default_rng", "numpy.random.RandomState", "random.Random", "torch.Generator",
    "torch.Generator.manual_seed",
)  # fmt: skip
_RUN_CALLBACKS = ("apply", "map", "applymap", "apply_along_axis", "fromfunction", "transform", "pipe", "agg", "filter")
_USES = ("__iter__", "__next__", "__call__", "__getitem__", "__getitems__", "__len__")
_FILLS_OR_DRAINS = set("pop popleft popitem remove append extend insert setdefault update clear".split())
_CHANGES_ITS_OBJECT = ops.CHANGES_A_CONTAINER | {"discard", "rotate", "subtract"}
_ITERATORS = set(
    "iter reversed scandir walk iglob rglob iterdir finditer iterrows itertuples load_all safe_load_all".split()
)
_STATELESS = ("pathlib.", "torchvision.transforms.")
_CHANGE_FIRST_ARGUMENT = (
    "shuffle",
    "copyto",
    "put",
    "putmask",
    "place",
    "fill_diagonal",
    "next",
    "delattr",
    "heappush",
    "heappop",
    "insort",
)


def seed_of(call: Call) -> Value | None:
    if call.name in _GENERATORS:
        return call.argument(0, "seed")
    seed = None if call.name.startswith(("random.", "numpy.random.")) else call.argument(None, "random_state", "seed")
    return None if seed is None or is_generator(seed) else seed


def is_generator(value: Value) -> bool:
    return (obj := instance_of(value)) is not None and obj.type in _GENERATORS


def keeps_state(value: Value) -> bool:
    """A dataset, sampler or transform of the project's that changes as it is used, which the trace may not show."""
    obj = instance_of(value)
    if obj is None or obj.cls is None:
        return False
    names = list(_USES)
    for name in names:
        method = (obj.cls.find(name) or Value()).object
        if not isinstance(method, Function):
            continue
        nodes = list(ast.walk(method.node))
        own = _own_names(method, nodes)
        if any("cache" in decorator for decorator in method.decorators) or any(
            _changes_attribute(node, own) for node in nodes
        ):
            return True
        names += sorted({node.attr for node in nodes if isinstance(node, ast.Attribute)}.difference(names))
    return False


def _own_names(method: Function, nodes: list[ast.AST]) -> set[str]:
    """`self`, and the variables that only ever stand for a part of it, as after `seen = self.seen`."""
    bound = Counter(node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store))
    names = {parameter.arg for parameter in method.node.args.args[:1]}
    for node in nodes:
        match node:
            case ast.Assign([ast.Name(name)], value) | ast.For(ast.Name(name), value) if bound[
                name
            ] == 1 and _is_part_of(value, names):
                names.add(name)
    return names


def _is_part_of(node: ast.expr, names: set[str]) -> bool:
    """Whether it is one of these variables, or an attribute or item of one."""
    while isinstance(node, (ast.Subscript, ast.Attribute)):
        node = node.value
    return getattr(node, "id", None) in names


def _changes_attribute(node: ast.AST, names: set[str]) -> bool:
    match node:
        case ast.Attribute(ctx=ast.Store() | ast.Del()) | ast.Call(ast.Name("setattr")):
            return True
        case ast.Subscript(owner, ctx=ast.Store() | ast.Del()):
            return isinstance(owner, ast.Attribute) or _is_part_of(owner, names)
        case ast.Call(ast.Attribute(attr=name) | ast.Name(name), [first, *_]) if (
            name in _CHANGE_FIRST_ARGUMENT and _is_part_of(first, names)
        ):
            return True
        case ast.Call(ast.Attribute(owner, method)):
            return (method in _FILLS_OR_DRAINS or ops.mutates(method)) and _is_part_of(owner, names)
        # A method whose result is dropped is called for what it does to its object, whichever it is.
        case ast.Expr(ast.Call(ast.Attribute(owner, method))):
            return _is_part_of(owner, names) and (not isinstance(owner, ast.Name) or method in _CHANGES_ITS_OBJECT)
    return False


def is_open_file(value: Value) -> bool:
    """Which is read on from where the last pass left it."""
    streams = ("open", "BytesIO", "StringIO", "reader", "DictReader")
    return value.kind is Kind.UNKNOWN and any(one.call and one.call.op in streams for one in value.origins())


def runs_out(value: Value) -> bool:
    """An iterator, which gives its items only once."""
    makers = [one.call for one in value.origins()]
    if value.kind is Kind.ITERATOR:
        return not all(call and call.op in ("range", "parameters", "named_parameters") for call in makers)
    return any(call and _gives_iterator(call) for call in makers)


def _gives_iterator(call: Call) -> bool:
    if call.name.startswith("pandas.read_"):
        return not {"chunksize", "iterator"}.isdisjoint(call.keywords)
    if call.op in ("glob", "map", "filter"):  # `glob.glob` gives a list, and a table's `map` a table
        return call.name.startswith("builtins.") or (call.op == "glob" and call.name != "glob.glob")
    return call.name.startswith("itertools.") or call.op in _ITERATORS


def with_captured(values: Iterable[Value]) -> list[Value]:
    """These values, all that they hold, and the variables that the functions among them close over."""
    found = list(held_by(*values))
    functions = {value.object for value in found if isinstance(value.object, Function)}
    captured = (
        scope.variables[name]
        for function in functions
        for name in names_read(function.node)
        for scope in function.closure.scopes()
        if name in scope.variables
    )
    return [*found, *held_by(*captured)]


def generator_of(call: Call) -> Value | None:
    """The source of its random numbers, where that is not the global one."""
    given = call.argument(2 if call.op == "random_split" else None, "generator")
    return given or next(filter(is_generator, call.inputs), None)


def _draws(call: Call) -> bool:
    shuffles = call.keywords.get("shuffle")
    if call.name == "time.sleep":
        return False
    if call.name.startswith("sklearn.model_selection.") and call.receiver is None:
        return shuffles.constant is not False if shuffles else "KFold" not in call.op
    return call.op in ops.RANDOM or "dropout" in call.op or call.name.startswith(_RANDOM_FAMILIES)


def is_random(call: Call) -> bool:
    """Whether the same arguments are known to give another result."""
    return _draws(call) and ((seed := seed_of(call)) is None or seed.kind is Kind.NONE)


def may_be_random(call: Call) -> bool:
    return _draws(call) and ((seed := seed_of(call)) is None or seed.kind is not Kind.INT or seed.maybe_none)


def sets_seed(call: Call) -> bool:
    return "seed" in call.op


def is_unseen(call: Call) -> bool:
    """A function that could do anything."""
    is_layer = any(above.op == "forward" for above in call.frame.callers())
    return not call.modelled and call.name in ("", "?") and not is_layer


def only_prints(call: Call) -> bool:
    return call.name == "builtins.print" or call.name.startswith(("logging.", "tqdm."))


def is_plain_function(call: Call) -> bool:
    """Whether a library call only works out its result, setting aside random numbers and its receiver."""
    if call.op in ("forward", "__call__"):
        return "Tokenizer" in call.name
    if call.op in WRITING_OPS or call.name == DRAW or _reads_variables_by_name(call):
        return False
    if not _has_plain_callbacks(call):
        return False
    is_criterion = call.name.startswith("torch.nn.") and call.op.endswith("Loss")
    if is_criterion or call.name in _GENERATORS or call.name == "builtins.map":
        return True
    if call.name.startswith("builtins.") and call.receiver is None:
        return call.op in _PURE_BUILTINS
    if call.name.count(".") == 1 and call.name.startswith(("torch.", "numpy.", "pandas.")):
        return not sets_seed(call) and not call.op.startswith("set_")
    is_known_method = call.receiver is not None and (call.modelled or call.op in _READING_METHODS)
    return is_known_method or call.name.startswith(_PURE_FAMILIES)


def is_plain_method(call: Call) -> bool:
    """Whether a method that is not known can be taken to depend on its receiver and arguments alone."""
    is_other = call.op in WRITING_OPS or call.op in ("forward", "__call__", "?", "write") or call.name == DRAW
    return not is_other and not _reads_variables_by_name(call) and _has_plain_callbacks(call)


def _reads_variables_by_name(call: Call) -> bool:
    """`table.query("age < @limit")`"""
    texts = call.args[:1] if call.op in ("query", "eval") else ()
    return any(not text.is_constant or "@" in str(text.constant) for text in texts)


def _has_plain_callbacks(call: Call) -> bool:
    """The functions that it runs are not followed, so they must be builtins, or lambdas that use no others."""
    first = call.argument(0, "func", "function") if call.op in _RUN_CALLBACKS else None
    return all(_is_plain_callback(given) for given in (first, call.keywords.get("key")) if given)


def _is_plain_callback(given: Value) -> bool:
    if given.kind is Kind.LIBRARY:
        return str(given.constant).removeprefix("builtins.") in _PURE_BUILTINS
    if not isinstance(given.object, Function):
        return given.kind in (Kind.DICT, Kind.STR, Kind.NONE, *ARRAYS)
    node = given.object.node
    own = {one.arg for one in ast.walk(node) if isinstance(one, ast.arg)}
    draws = any(getattr(one, "attr", "") in ops.RANDOM for one in ast.walk(node))
    return not draws and isinstance(node, ast.Lambda) and names_read(node) - own <= _PURE_BUILTINS


def changed_by(call: Call) -> list[Value]:
    """What a library call may change in place."""
    if call.body is not None or (not call.name and call.modelled):
        return []
    changed = [call.receiver] if call.receiver is not None and _changes_receiver(call, call.receiver) else []
    if _draws(call) and (generator := generator_of(call)):
        changed.append(generator)
    is_in_place = call.name.startswith("operator.i") and call.op not in ("invert", "iterate")
    is_in_place_function = call.receiver is None and (call.op in _CHANGE_FIRST_ARGUMENT or call.op.endswith("_"))
    if is_in_place or call.op == "shuffle" or (is_in_place_function and not call.name.startswith("operator.")):
        return changed + call.args[:1]
    if "out" in call.keywords:
        return [*changed, call.keywords["out"]]
    may_change = call.effects & Aspect.CONTENTS and not is_plain_function(call)
    return [*changed, *within_reach(call)] if may_change else changed


def _changes_receiver(call: Call, receiver: Value) -> bool:
    if receiver.kind in IMMUTABLE or call.name == DRAW or "Tokenizer" in call.name or call.name.startswith(_STATELESS):
        return False
    if receiver.kind in ARRAYS:
        sorts_copy = call.op == "sort" and receiver.kind is Kind.TENSOR
        return (
            call.op.endswith("_")
            or (call.op in ops.CHANGES_A_CONTAINER and not sorts_copy)
            or "inplace" in call.keywords
        )
    is_conversion = receiver.kind is Kind.UNKNOWN and call.modelled and not call.op.endswith(("forward", "_"))
    return call.op not in _READING_METHODS and not is_conversion
