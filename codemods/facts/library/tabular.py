"""pandas and scikit-learn."""

from __future__ import annotations

from ...smoke.result import Contents
from ..model.machine import Machine
from ..model.objects import Container, Instance, exact_items, instance_of, length_of, sequence
from ..model.sizes import Shape
from ..model.trace import Call
from ..model.values import ARRAYS, SEQUENCES, Derivation, Kind, Value
from .arrays import subject, with_dim
from .dtypes import FLOATS, INTEGERS, dtype_named
from .mutation import ONE_HOT_ROWS
from .registry import array_property, family, models

_TABLES = (Kind.FRAME, Kind.SERIES)
_SCALERS = ("StandardScaler", "MinMaxScaler", "RobustScaler", "MaxAbsScaler", "Normalizer", "PCA")
_CLASSES = Contents(whole=True, minimum=0, one_hot_axes=frozenset())
# The number of features of scikit-learn's bundled data sets.
_BUNDLED = {"load_iris": 4, "load_wine": 13, "load_digits": 64, "load_breast_cancer": 30, "load_diabetes": 10}


def _table(kind: Kind, parent: Value, columns: int | None = None, step: Derivation = Derivation.OTHER) -> Value:
    shape: Shape = (None,) if kind is Kind.SERIES else (None, columns)
    return Value(kind, step, (parent,), shape=shape, dtype=parent.dtype)


def select(owner: Value, index: Value) -> Value | None:
    """`frame[...]`, `frame.iloc[...]` and `frame.loc[...]`; None for anything else."""
    indexer = instance_of(owner)
    if indexer is not None and indexer.type in ("pandas.iloc", "pandas.loc"):
        return _locate(indexer.attributes["table"], index)
    if owner.kind not in _TABLES:
        return None
    if index.kind is Kind.SLICE or index.dtype == "bool":
        return owner.derive(Derivation.ROWS, shape=with_dim(owner.shape, 0, None))
    if owner.kind is Kind.SERIES:
        return _locate(owner, index)
    if index.kind is Kind.LIST:
        columns = length_of(index)
        return _table(Kind.FRAME, owner, columns if isinstance(columns, int) else None)
    return _table(Kind.SERIES, owner) if index.kind is Kind.STR else Value(parents=(owner,), object=Instance())


def _locate(table: Value, index: Value) -> Value:
    parts = (exact_items(index) if index.kind is Kind.TUPLE else None) or [index]
    drops = [part.kind in (Kind.INT, Kind.STR) for part in parts]
    keeps = [part.kind in (Kind.SLICE, Kind.LIST) or part.rank == 1 for part in parts]
    if not all(drop or keep for drop, keep in zip(drops, keeps, strict=True)):
        return Value(parents=(table,), object=Instance())
    if len(parts) == 1 and keeps[0]:
        return table.derive(Derivation.ROWS, shape=with_dim(table.shape, 0, None))
    rank = (2 if table.kind is Kind.FRAME else 1) - sum(drops)
    if rank <= 0:
        # A run sees the dtype of all of a frame's columns together.
        if table.dtype not in (*FLOATS, *INTEGERS) or (len(parts) > 1 and table.seen):
            return Value(parents=(table,), object=Instance())
        # A column's name picks from a row, whose contents are those of every column.
        contents = None if parts[-1].kind is Kind.STR or len(parts) > 1 else table.contents
        return table.derive(Derivation.ITEM, kind=Kind.ARRAY, shape=(), contents=contents)
    if len(parts) == 1:
        return table.derive(Derivation.ITEM, kind=Kind.SERIES, shape=table.shape and table.shape[1:])
    return _table(Kind.FRAME if rank == 2 else Kind.SERIES, table)


@array_property("DataFrame.iloc DataFrame.loc Series.iloc Series.loc")
def _indexer(_: Machine, call: Call) -> Value:
    table = subject(call)
    return Value(Kind.OBJECT, parents=(table,), object=Instance(f"pandas.{call.op}", attributes={"table": table}))


@models("pandas.DataFrame pandas.Series pandas.read_csv pandas.read_parquet pandas.read_excel pandas.read_table")
def _frame(_: Machine, call: Call) -> Value | None:
    kind, data = Kind.SERIES if call.op == "Series" else Kind.FRAME, call.argument(0, "data")
    if "chunksize" in call.keywords or "iterator" in call.keywords:
        return None
    rank = 1 if kind is Kind.SERIES else 2
    if data is not None and data.kind is Kind.ARRAY and data.rank == rank and "dtype" not in call.keywords:
        return data.derive(Derivation.CONVERT, kind=kind)
    return Value(kind, parents=tuple(call.inputs), shape=(None,) * rank, dtype=dtype_named(call.keywords.get("dtype")))


@models("pandas.get_dummies")
def _dummies(_: Machine, call: Call) -> Value | None:
    data = call.argument(0, "data")
    if data is None:
        return None
    is_one_column = data.rank == 1 and "drop_first" not in call.keywords
    # Its default dtype was uint8 before pandas 2; the repairs for bool suit both.
    dtype = dtype_named(call.keywords["dtype"]) if "dtype" in call.keywords else "bool"
    facts = (dtype, ONE_HOT_ROWS) if is_one_column else (None, None)
    return Value(Kind.FRAME, parents=(data,), shape=(None, None), dtype=facts[0], contents=facts[1])


@family("DataFrame Series")
def _table_method(_: Machine, call: Call) -> Value | None:
    table = subject(call)
    if "inplace" in call.keywords:
        return None
    if call.op in ("sample", "head", "tail", "dropna", "sort_values", "drop_duplicates", "query"):
        return table.derive(Derivation.ROWS, shape=(None,) * (table.rank or 0) or None)
    keeps_kind = ("drop", "rename", "assign", "merge", "replace", "select_dtypes", "set_index")
    if call.op in keeps_kind or (call.op == "reset_index" and (table.kind is Kind.FRAME or "drop" in call.keywords)):
        made = _table(table.kind, table)
        made.dtype = table.dtype if call.op in ("drop", "rename") else None
        return made
    if call.op == "map" and table.kind is Kind.SERIES:
        return Value(Kind.SERIES, parents=(table,), shape=table.shape)
    return Value(Kind.INT, parents=(table,)) if call.name == "Series.nunique" else None


@models("sklearn.model_selection.train_test_split")
def _split(m: Machine, call: Call) -> Value | None:
    def part(data: Value) -> Value:
        if data.kind in SEQUENCES and isinstance(data.object, Container):
            held = Container(list(data.object.items), exact=False, born=m.block)
            rows = Value(Kind.LIST, Derivation.ROWS, (data,), object=held)
        else:
            rows = data.derive(Derivation.ROWS, shape=with_dim(data.shape, 0, None))
            rows.kind, rows.object = (data.kind, None) if data.kind in ARRAYS else (Kind.UNKNOWN, Instance())
        rows.call = call
        return rows

    return (
        None
        if call.unplaced
        else sequence(Kind.LIST, [part(data) for data in call.args for _ in range(2)], born=m.block)
    )


@family("sklearn.preprocessing sklearn.decomposition")
def _transform(_: Machine, call: Call) -> Value | None:
    data = call.argument(0, "X", "y")
    if call.op == "fit" and call.receiver is not None:
        return call.receiver.alias()
    if call.op not in ("transform", "fit_transform") or data is None:
        return None
    tool = call.name.split(".")[-2]
    if tool in _SCALERS:
        dtype = data.dtype if data.dtype in (*FLOATS, None) else "float64"
        shape = (None, None) if tool == "PCA" or data.rank != 2 else data.shape
        return Value(Kind.ARRAY, parents=(data,), dtype=dtype or _dtype_from_text(data), shape=shape)
    if tool == "LabelEncoder":
        return Value(Kind.ARRAY, parents=(data,), dtype="int64", shape=(length_of(data),), contents=_CLASSES)
    return None


def _dtype_from_text(data: Value) -> str | None:
    """Numbers read from a text file are 64 bits wide, unless something has cast them since."""
    calls = [
        value.call for value in data.upstream() if value.call is not None and value.kind in (*ARRAYS, Kind.UNKNOWN)
    ]
    plain = ("getitem", "drop", "values", "to_numpy", "dropna", "sample", "train_test_split", "copy", "read_csv")
    is_plain = all(call.op in plain and "dtype" not in call.keywords for call in calls)
    return "float64" if is_plain and any(call.op == "read_csv" for call in calls) else None


@family("sklearn.datasets")
def _dataset(_: Machine, call: Call) -> Value | None:
    generated = ("make_classification", "make_regression", "make_blobs", "make_moons", "make_circles")
    if call.op not in (*generated, *_BUNDLED) or not {"as_frame", "coef", "n_targets", "return_centers"}.isdisjoint(
        call.keywords
    ):
        return None
    rows, columns = call.argument(0, "n_samples"), call.argument(1, "n_features")
    count = rows.dim if rows and call.op in generated else None
    width = 2 if call.op in generated[3:] else _BUNDLED.get(call.op) or (columns.dim if columns else None)
    features = Value(Kind.ARRAY, dtype="float64", shape=(count, width))
    targets = Value(Kind.ARRAY, dtype="int64", shape=(count,), contents=_CLASSES)
    if call.op in ("make_regression", "load_diabetes"):
        targets.dtype, targets.contents = "float64", None
    features.call = targets.call = call
    if call.op in generated or "return_X_y" in call.keywords:
        return sequence(Kind.TUPLE, [features, targets])
    attributes = {"data": features, "target": targets}
    if call.op == "load_digits":
        attributes["images"] = Value(Kind.ARRAY, dtype="float64", shape=(None, 8, 8))
    return Value(Kind.OBJECT, object=Instance(call.name, made=call, attributes=attributes))


@models("numpy.loadtxt numpy.genfromtxt")
def _load_text(_: Machine, call: Call) -> Value:
    given = call.argument(1, "dtype")
    return Value(Kind.ARRAY, parents=tuple(call.inputs), dtype=dtype_named(given) if given else "float64")
