"""The op table: what each operation does, by the bare name that `Call.op` has.

Each set is a column. A name stands for the torch or numpy function, the method and the operator alike.
"""

from __future__ import annotations

from . import from_torch


def _names(text: str) -> frozenset[str]:
    return frozenset(text.split())


# What it computes.
COMPARISONS = _names("eq ne lt le gt ge greater less not_equal isclose logical_and logical_or")
ARITHMETIC = _names(
    "add sub mul truediv div floordiv mod pow and_ or_ xor maximum minimum subtract multiply divide remainder "
    "iadd isub imul itruediv ifloordiv imod ipow iand ior ixor"
)
DIVISIONS = _names("truediv itruediv div div_ divide")
POINTWISE = from_torch.TAGGED_POINTWISE - {"equal", "clone", "max", "min"} | ARITHMETIC | COMPARISONS | {"invert"}
"""Each number of the result comes from the numbers at the same place in its operands, which broadcast."""
REDUCTIONS = from_torch.TAGGED_REDUCTION | _names("nanmean average")
RANKINGS = _names("argmax argmin max min topk argsort sort")
"""These give positions, by the order of the numbers."""
POSITIONS = RANKINGS | _names("nonzero argwhere arange randperm multinomial")
EXTREMES = _names("min amin argmin max amax argmax logsumexp")
ALONG_A_DIM = _names("softmax log_softmax softmin normalize cumsum flip roll tril triu layer_norm batch_norm dropout2d")
"""These keep the shape, but what they give depends on which dim is which."""
PRODUCTS = _names(
    "matmul imatmul mm bmm mv dot outer spmm addmm baddbmm tensordot einsum linear bilinear solve conv1d conv2d conv3d "
    "conv_transpose1d conv_transpose2d conv_transpose3d scaled_dot_product_attention"
)
"""These need operands of one float dtype, and keep them for the backward pass."""
JOINS = _names("cat concat concatenate stack vstack hstack column_stack")
REORDERS = _names("permute transpose t T swapaxes swapdims movedim moveaxis")
TILES = _names("repeat expand repeat_interleave tile")
SIZES = _names("len size shape dim ndim numel")
FORMS = _names("dim ndim ndimension dtype is_floating_point")
"""These tell one form of data from another."""
METADATA = SIZES | _names("device is_cuda dtype isinstance is_tensor")
"""These read no number of their operand."""
LIKE = _names("zeros_like ones_like empty_like full_like rand_like randn_like randint_like")
"""These make a new tensor after their operand's shape, dtype and device."""
PLOTS = _names(
    "plot scatter imshow matshow imsave hist bar barh semilogx semilogy loglog contour contourf pcolormesh "
    "fill_between errorbar"
)
"""These draw their operands, as functions of matplotlib or as methods of its axes."""
CLOCKS = _names("time perf_counter")

# What it does with memory.
MOVES = _names("to cuda cpu type type_as xpu npu")
CASTS = _names("float double half bfloat16 long int short bool byte char astype")
VIEWS = from_torch.ALIASES_ITS_INPUT - MOVES | _names("getitem iterate T data numpy from_numpy asarray expand_dims")
"""The result may share its operand's memory, as may that of a move or a cast that changes nothing."""
COPIES = _names("clone copy deepcopy")
FILLS = _names("zero_ fill_ normal_ uniform_ copy_")
OPERANDS_BEFORE_OUT = {
    **dict.fromkeys(_names("abs exp log negative sqrt square tanh"), 1),
    **dict.fromkeys(_names("add divide maximum minimum multiply power subtract true_divide"), 2),
    "clip": 3,
}
"""numpy writes into the positional argument after these."""
NEW_TABLES = _names("drop dropna drop_duplicates fillna replace sort_values")
"""These methods of a DataFrame leave it as it is, unless they are told `inplace`."""
RETAINS = _names("append appendleft extend insert add push put update setdefault")
"""The receiver keeps what it is given."""
CHANGES_A_CONTAINER = RETAINS | _names("pop popleft popitem remove clear sort reverse fill resize")
RANDOM = from_torch.TAGGED_RANDOM - _names("lstm gru rnn_relu rnn_tanh scaled_dot_product_attention") | _names(
    "dropout1d dropout2d dropout3d gumbel_softmax sample shuffle resample random_split train_test_split choice choices "
    "permutation rvs"
)
NOISE = _names("randn randn_like rand rand_like normal normal_ uniform rsample")
RANDOM_POSITIONS = _names("randperm permutation randint randrange integers choice sample")

READS_A_TABLE = _names("read_csv read_parquet read_excel read_table loadtxt genfromtxt")

# What it does with the graph.
TO_PYTHON = _names("item tolist numpy")
DETACHES = _names("detach detach_ data")
MAY_GIVE_LEAVES = _names("Parameter Variable requires_grad_ tensor iterate getitem weight bias")
CUTS_GRAPH = DETACHES | TO_PYTHON | METADATA | LIKE | _names("argmax argmin argsort grad")

# What it requires.
ONE_DEVICE = (
    (PRODUCTS - {"spmm", "solve"})
    | JOINS
    | _names(
        "gather index_select scatter scatter_ scatter_add scatter_add_ index_add index_add_ masked_select "
        "take_along_dim embedding cosine_similarity cdist pairwise_distance grid_sample equal allclose"
    )
)
"""Every operand must be on one device."""
ONE_DEVICE_BUT_SCALARS = POINTWISE | _names("max min add_ sub_ mul_ div_ masked_fill_")
"""Likewise, but a tensor with no dims may be on the CPU."""


def mutates(op: str) -> bool:
    """Whether a tensor's method, or an operator, writes to its first operand."""
    is_method = op.endswith("_") and not op.endswith("__") and op not in ARITHMETIC
    return is_method or op == "setitem" or (op in ARITHMETIC and op[0] == "i")
