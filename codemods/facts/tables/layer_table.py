"""The layers of torch.nn: what their constructors take, and which have weights."""

from __future__ import annotations

from .from_torch import FUNCTIONAL_PARAMETERS, LAYER_PARAMETERS


def _ranked(*kinds: str, ranks: tuple[int, ...] = (1, 2, 3)) -> dict[str, int]:
    return {f"{kind}{rank}d": rank for kind in kinds for rank in ranks}


CONVOLUTIONS = _ranked("Conv", "ConvTranspose")
POOLS = _ranked("MaxPool", "AvgPool", "LPPool")
ADAPTIVE_POOLS = _ranked("AdaptiveMaxPool", "AdaptiveAvgPool")
UNEVEN_POOLS = _ranked("MaxUnpool") | _ranked("FractionalMaxPool", ranks=(2, 3))
PADS = _ranked("ZeroPad", "ConstantPad", "ReflectionPad", "ReplicationPad", "CircularPad")
UPSAMPLERS = ("Upsample", "UpsamplingNearest2d", "UpsamplingBilinear2d")
BATCH_NORMS = _ranked("BatchNorm")
INSTANCE_NORMS = _ranked("InstanceNorm")
RECURRENT = ("RNN", "GRU", "LSTM")
CELLS = ("RNNCell", "GRUCell", "LSTMCell")
EMBEDDINGS = ("Embedding", "EmbeddingBag")
DROPOUTS = ("Dropout", *_ranked("Dropout"), "AlphaDropout", "FeatureAlphaDropout")
ACTIVATIONS = tuple(
    "ReLU ReLU6 LeakyReLU RReLU ELU SELU CELU GELU SiLU Mish Tanh Sigmoid Softplus Softsign Hardtanh Hardswish "
    "Hardsigmoid Hardshrink Softshrink Tanhshrink Threshold LogSigmoid Softmax LogSoftmax Softmin Softmax2d "
    "Identity".split()
)
NORMS = (*BATCH_NORMS, "LayerNorm", "GroupNorm", "RMSNorm", "SyncBatchNorm")
TRANSFORMERS = ("TransformerEncoderLayer", "TransformerDecoderLayer", "TransformerEncoder", "TransformerDecoder")
SHAPE_KEEPING = frozenset(
    (*ACTIVATIONS, *DROPOUTS, *NORMS, *INSTANCE_NORMS, "PReLU", "LocalResponseNorm", "CrossMapLRN2d", "ChannelShuffle")
)
FLOAT_LAYERS = frozenset(
    {"Linear", "Bilinear", "LazyLinear", "PReLU", "MultiheadAttention", "Transformer"}.union(
        CONVOLUTIONS, RECURRENT, CELLS, NORMS, TRANSFORMERS, (f"Lazy{name}" for name in (*CONVOLUTIONS, *BATCH_NORMS))
    )
)
"""Layers whose input must have the dtype of their weights."""
WEIGHTED = FLOAT_LAYERS.union(EMBEDDINGS, ["AdaptiveLogSoftmaxWithLoss"])

# Parameters in order, as `name` or `name=default`. The recurrent layers declare theirs only as `*args`.
_RNN = "input_size hidden_size num_layers=1 {}bias batch_first=False dropout=0 bidirectional=False proj_size"
SIGNATURES = LAYER_PARAMETERS | {"RNN": _RNN.format("nonlinearity "), "GRU": _RNN.format(""), "LSTM": _RNN.format("")}

LAYERS_WITH_SUBCLASSES = frozenset(
    {"Linear", "NLLLoss", "Hardtanh", "Upsample", "RNNBase", "RNNCellBase", *CONVOLUTIONS, *_ranked("ConstantPad")}
)
"""Other classes of torch.nn derive from these, as `LazyLinear` does."""

_BY_LETTERS = {name.lower(): name for name in SIGNATURES}
LAYER_OF_FUNCTIONAL = {
    name: layer
    for name in FUNCTIONAL_PARAMETERS
    if (layer := _BY_LETTERS.get(name.removesuffix("_with_indices").removeprefix("native").replace("_", "")))
} | dict.fromkeys(("interpolate", "upsample_nearest", "upsample_bilinear"), "Upsample")

LOSSES = {
    "CrossEntropyLoss": "cross_entropy",
    "NLLLoss": "nll_loss",
    "BCELoss": "binary_cross_entropy",
    "BCEWithLogitsLoss": "binary_cross_entropy_with_logits",
    "MSELoss": "mse_loss",
    "L1Loss": "l1_loss",
    "SmoothL1Loss": "smooth_l1_loss",
    "HuberLoss": "huber_loss",
    "KLDivLoss": "kl_div",
    "PoissonNLLLoss": "poisson_nll_loss",
    "SoftMarginLoss": "soft_margin_loss",
    "MultiMarginLoss": "multi_margin_loss",
    "MultiLabelSoftMarginLoss": "multilabel_soft_margin_loss",
}
"""Each loss class of an input and a target, with its function."""
STRICT_LOSSES = ("binary_cross_entropy", "binary_cross_entropy_with_logits")
"""Losses that refuse a target of another shape than their input's."""
PAIRED_LOSSES = (*STRICT_LOSSES, "mse_loss", "l1_loss", "smooth_l1_loss", "huber_loss", "poisson_nll_loss")
"""Losses that compare element with element. Those that are not strict broadcast."""
