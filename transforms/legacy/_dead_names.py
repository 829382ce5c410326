"""The names that libraries have removed. tests/legacy/test_tables.py checks each against the library itself."""

from ._successors import Successor, Successors


def _gone_in(version: str, rows: dict[str, Successor]) -> dict[str, Successor]:
    return {name: row._replace(since=version) for name, row in rows.items()}


def _moved(old: str, new: str, names: str) -> dict[str, Successor]:
    """`names` has `old:new` where the name changed too."""
    pairs = (word.partition(":") for word in names.split())
    return {f"{old}.{name}": Successor(f"{new}.{renamed or name}") for name, _, renamed in pairs}


def _explained(name: str, advice: str) -> Successor:
    return Successor(name, advice=advice)


_SOLVE = Successor("torch.linalg.solve", "input A", "{A}, {input}", result_field="solution")
_LSTSQ = Successor(
    "torch.linalg.lstsq", "input A", "{A}, {input}", result_field="solution", form="{}.solution", is_padded=True,
    advice="which takes `(A, B)`, and whose `.solution` has no residual rows",
)  # fmt: skip
_EIG = Successor(
    "torch.linalg.eig", "input eigenvectors", "{input}", drops="eigenvectors", result_field="eigenvalues",
    form="{torch}.view_as_real({}.eigenvalues)", advice="which gives complex tensors, not real and imaginary columns",
)  # fmt: skip
_COMPLEX = "which works on complex tensors, not on a last dim of 2: see `torch.view_as_real`"
_TORCH = {
    **_gone_in("1.2", {
        "torch.gesv": _SOLVE,
        "torch.potrf": Successor("torch.linalg.cholesky", "a", "{a}, upper=True"),
        "torch.potrs": Successor("torch.cholesky_solve", "b u", "{b}, {u}, upper=True"),
        "torch.potri": Successor("torch.cholesky_inverse", "u", "{u}, upper=True"),
        "torch.trtrs": _explained("torch.linalg.solve_triangular", "which takes `(A, B, upper=...)`"),
        "torch.btrifact": Successor("torch.linalg.lu_factor", "A", "{A}"),
    }),
    **_gone_in("1.8", {
        "torch.gels": _LSTSQ,
        "torch.fft": Successor("torch.fft.fftn", advice=_COMPLEX, only_called=True),
        **{f"torch.{name}": _explained(f"torch.fft.{name}n", _COMPLEX) for name in ("ifft", "rfft", "irfft")},
    }),
    **_gone_in("1.9", {
        "torch._six.int_classes": Successor("int"),
        "torch._six.container_abcs": Successor("collections.abc"),
        "torch.autograd.gradcheck.zero_gradients": _explained("x.grad = None", "for each tensor `x`"),
    }),
    **_gone_in("1.13", {
        "torch.solve": _SOLVE,
        "torch.eig": _EIG,
        "torch.lstsq": _LSTSQ,
        "torch.matrix_rank": Successor(
            "torch.linalg.matrix_rank", "input tol symmetric", "{input}", keeps="tol symmetric:hermitian"
        ),
    }),
    **_gone_in("2.0", {
        "torch.symeig": Successor(
            "torch.linalg.eigh", "input eigenvectors upper", "{input}, UPLO={UPLO}", drops="eigenvectors"
        ),
        "torch._six.string_classes": Successor("str", form="({}, bytes)"),
        **_moved("torch._six", "math", "nan inf"),
    }),
    **_gone_in("2.3", {"torch._utils._accumulate": Successor("itertools.accumulate")}),
    **_gone_in("2.14", {
        "torch.qr": Successor("torch.linalg.qr", "input", "{input}"),
        "torch.cholesky": Successor("torch.linalg.cholesky", "input upper", "{input}", keeps="upper"),
    }),
}  # fmt: skip

_URLS = _explained("torchvision.models.get_model_weights", "whose members each have a `url`")
_ON_TENSORS = "rgb_to_grayscale adjust_brightness adjust_contrast adjust_hue adjust_saturation hflip vflip crop"
_TORCHVISION = {
    **_gone_in("0.11", _moved("torchvision.models.utils", "torch.hub", "load_state_dict_from_url")),
    **_gone_in("0.12", _moved(
        "torchvision.transforms", "torchvision.transforms", "Scale:Resize RandomSizedCrop:RandomResizedCrop"
    )),
    **_gone_in("0.15", {
        f"torchvision.models.{family}.model_urls": _URLS
        for family in "alexnet densenet inception resnet squeezenet vgg".split()
    }),
    **_gone_in("0.17", _moved(
        "torchvision.transforms.functional_tensor", "torchvision.transforms.functional", _ON_TENSORS
    )),
}  # fmt: skip

_PICTURES = "with `np.asarray` and `Image.fromarray`; unlike the old function, it does not stretch floats to 0..255"
_SCIENCE = {
    **_gone_in("1.3", {
        "scipy.misc.imread": _explained("PIL.Image.open", "inside `np.asarray`"),
        "scipy.ndimage.imread": _explained("PIL.Image.open", "inside `np.asarray`"),
        "scipy.misc.imsave": _explained("PIL.Image.Image.save", _PICTURES),
        "scipy.misc.toimage": _explained("PIL.Image.fromarray", "which does not stretch floats to 0..255"),
        "scipy.misc.imresize": _explained("PIL.Image.Image.resize", f"which takes `(width, height)`, {_PICTURES}"),
        **_moved("scipy.misc", "scipy.special", "comb logsumexp factorial"),
    }),
    **_gone_in("1.12", _moved("scipy", "numpy", "interp")),
    **_gone_in("1.13", _moved("scipy.signal", "scipy.signal.windows", "gaussian hann hamming")),
    **_gone_in("1.14", {
        **_moved("scipy.integrate", "scipy.integrate", "trapz:trapezoid cumtrapz:cumulative_trapezoid"),
        "scipy.integrate.simps": _explained("scipy.integrate.simpson", "which differs for an even number of points"),
    }),
    **_gone_in("0.20", {
        **_moved("sklearn.cross_validation", "sklearn.model_selection", "train_test_split cross_val_score"),
        **_moved("sklearn.grid_search", "sklearn.model_selection", "GridSearchCV ParameterGrid"),
        **{
            f"sklearn.cross_validation.{name}": _explained(f"sklearn.model_selection.{name}", "and its `split`")
            for name in ("KFold", "StratifiedKFold", "ShuffleSplit", "StratifiedShuffleSplit")
        },
    }),
    **_gone_in("0.22", {
        "sklearn.preprocessing.Imputer": _explained("sklearn.impute.SimpleImputer", "which has no `axis`"),
        "sklearn.datasets.fetch_mldata": _explained("sklearn.datasets.fetch_openml", "whose datasets have other names"),
    }),
    **_gone_in("0.23", {
        "sklearn.externals.joblib": Successor("joblib"),
        "sklearn.utils.linear_assignment_.linear_assignment": _explained(
            "scipy.optimize.linear_sum_assignment", "which gives the rows and the columns apart, not as pairs"
        ),
        **_moved("sklearn.metrics", "sklearn.metrics", "calinski_harabaz_score:calinski_harabasz_score"),
    }),
    **_gone_in("0.24", _moved(
        "sklearn.datasets.samples_generator", "sklearn.datasets", "make_blobs make_moons make_classification"
    )),
    **_gone_in("1.2", {
        "sklearn.datasets.load_boston": _explained("sklearn.datasets.fetch_california_housing", "which is other data"),
        "sklearn.metrics.plot_confusion_matrix": Successor("sklearn.metrics.ConfusionMatrixDisplay.from_estimator"),
    }),
    **_gone_in("0.18", {
        **_moved("skimage.measure", "skimage.metrics", "compare_mse:mean_squared_error"),
        "skimage.measure.compare_psnr": _explained(
            "skimage.metrics.peak_signal_noise_ratio", "which takes `data_range` only by keyword"
        ),
        "skimage.measure.compare_ssim": _explained(
            "skimage.metrics.structural_similarity", "with `channel_axis` for `multichannel`, and a `data_range`"
        ),
    }),
    **_gone_in("0.19", _moved("skimage.morphology", "skimage.segmentation", "watershed")),
    **_gone_in("2.0", {
        "pandas.np": Successor("numpy"),
        **_moved("pandas.io.json", "pandas", "json_normalize"),
    }),
    **_gone_in("10.0", _moved("PIL.Image", "PIL.Image", "ANTIALIAS:LANCZOS LINEAR:BILINEAR CUBIC:BICUBIC")),
    **_gone_in("7.0", _moved("PIL", "PIL", "PILLOW_VERSION:__version__")),
    **_gone_in("0.23", {"gym.wrappers.Monitor": _explained("gym.wrappers.RecordVideo", "for its videos")}),
}  # fmt: skip

_BERT = "BertModel BertPreTrainedModel BertLayer BertEncoder BertEmbeddings BertPooler BertForSequenceClassification"
_FRAMEWORKS = {
    **_gone_in("2.2", {
        "transformers.WarmupLinearSchedule": _explained(
            "transformers.get_linear_schedule_with_warmup", "which takes `num_warmup_steps` and `num_training_steps`"
        ),
    }),
    **_gone_in("4.0", {
        **_moved("transformers.modeling_bert", "transformers.models.bert.modeling_bert", _BERT),
        **_moved("transformers.tokenization_bert", "transformers", "BertTokenizer"),
    }),
    **_gone_in("5.0", {
        "transformers.AutoModelWithLMHead": _explained("transformers.AutoModelForCausalLM", "or the one for your task"),
        **_moved(
            "transformers", "transformers",
            "ViTFeatureExtractor:ViTImageProcessor AutoModelForVision2Seq:AutoModelForImageTextToText",
        ),
        **{
            f"transformers.{name}": _explained("datasets.load_dataset", 'with `"text"`, and tokenize it with `map`')
            for name in ("TextDataset", "LineByLineTextDataset")
        },
    }),
    **_gone_in("3.0", {"datasets.load_metric": _explained("evaluate.load", "from the `evaluate` package")}),
    **_gone_in("1.5", {"pytorch_lightning.metrics": _explained("torchmetrics", "a package of its own")}),
    **_gone_in("2.0", {
        **_moved("pytorch_lightning.core.lightning", "pytorch_lightning", "LightningModule"),
        **_moved("pytorch_lightning.utilities.seed", "pytorch_lightning", "seed_everything"),
        **_moved("pytorch_lightning.utilities.distributed", "pytorch_lightning.utilities", "rank_zero_only"),
        **_moved("pytorch_lightning.callbacks.base", "pytorch_lightning.callbacks", "Callback"),
        **_moved("pytorch_lightning.loggers", "pytorch_lightning.loggers", "LightningLoggerBase:Logger"),
        "pytorch_lightning.loggers.TestTubeLogger": _explained(
            "pytorch_lightning.loggers.TensorBoardLogger", "which has no `debug` or `create_git_tag`"
        ),
        "pytorch_lightning.plugins.DDPPlugin": _explained("pytorch_lightning.strategies.DDPStrategy", "as `strategy=`"),
        **{
            f"pytorch_lightning.Trainer.{name}": _explained("pytorch_lightning.Trainer", "with each option by keyword")
            for name in ("add_argparse_args", "from_argparse_args")
        },
    }),
}  # fmt: skip

_ABSTRACT = "Callable Container Hashable Iterable Iterator Mapping MutableMapping MutableSequence Sequence Set Sized"
_PYTHON = {
    **_gone_in("3.0", {
        "cPickle": Successor("pickle"),
        "Queue": Successor("queue"),
        "ConfigParser": Successor("configparser"),
        "itertools.izip": Successor("zip"),
        "itertools.ifilter": Successor("filter"),
        "itertools.izip_longest": Successor("itertools.zip_longest"),
        "sys.maxint": Successor("sys.maxsize"),
    }),
    **_gone_in("3.8", {"time.clock": _explained("time.perf_counter", "or `time.process_time` for processor time")}),
    **_gone_in("3.9", {"fractions.gcd": _explained("math.gcd", "which takes only integers")}),
    **_gone_in("3.10", _moved("collections", "collections.abc", _ABSTRACT)),
}  # fmt: skip

REMOVED = Successors(_TORCH | _TORCHVISION | _SCIENCE | _FRAMEWORKS | _PYTHON)

_NUMPY_2 = """
    float_:float64 complex_:complex128 cfloat:complex128 string_:bytes_ unicode_:str_ bool8:bool_ int0:intp uint0:uintp
    Inf:inf Infinity:inf infty:inf PINF:inf NaN:nan NAN:nan product:prod cumproduct:cumprod alltrue:all sometrue:any
    round_:round mat:asmatrix longfloat:longdouble singlecomplex:complex64
"""
REMOVED_ALIASES = Successors({
    **_gone_in("1.23", {"numpy.asscalar": _explained("numpy.ndarray.item", "as in `array.item()`")}),
    **_gone_in("1.24", {
        **{f"numpy.{name}": Successor(name) for name in ("float", "int", "complex", "object", "str")},
        "numpy.unicode": Successor("str"),
    }),
    **_gone_in("2.0", {
        **{name: row._replace(is_older=True) for name, row in _moved("numpy", "numpy", _NUMPY_2).items()},
        "numpy.NINF": Successor("numpy.inf", form="-{}", is_older=True),
        "numpy.math": Successor("math", is_older=True),
        "numpy.asfarray": _explained("numpy.asarray", "with a float `dtype`"),
    }),
    **_gone_in("2.4", {
        "numpy.trapz": Successor("numpy.trapezoid"),
        "numpy.in1d": _explained("numpy.isin", "which does not flatten its result"),
    }),
})  # fmt: skip

DEAD_BUILTINS = {
    "xrange": Successor("range"),
    "raw_input": Successor("input"),
    "unichr": Successor("chr"),
    "reduce": Successor("functools.reduce"),
    "unicode": _explained("str", "which decodes only `bytes`"),
    "basestring": _explained("str", "or `(str, bytes)`"),
}

_CONCAT = _explained("pandas.concat", "with a list of frames")
_FONT = _explained("getbbox", "which gives `(left, top, right, bottom)`")
CIFAR_ATTRIBUTES = {
    f"{split}_{old}": Successor(new, since="0.2.2")
    for split in ("train", "test")
    for old, new in (("labels", "targets"), ("data", "data"))
}
"""MNIST still has these, with a warning."""

DEAD_METHODS = {
    "pandas": {
        **_gone_in("1.0", {
            **{f"{owner}.as_matrix": Successor("to_numpy", "self") for owner in ("DataFrame", "Series")},
            "DataFrame.to_msgpack": _explained("to_parquet", "or `to_pickle`"),
            "DataFrame.ix": _explained("loc", "for labels, or `iloc` for positions"),
        }),
        **_gone_in("2.0", {
            **{f"{owner}.append": _CONCAT for owner in ("DataFrame", "Series")},
            **{f"{owner}.iteritems": Successor("items") for owner in ("DataFrame", "Series")},
        }),
        **_gone_in("3.0", {"DataFrame.applymap": Successor("map")}),
    },
    "numpy": _gone_in("2.3", {"ndarray.tostring": Successor("tobytes")}),
    "PIL": _gone_in("10.0", {
        "PIL.ImageFont.truetype.getsize": _FONT,
        "PIL.ImageFont.load_default.getsize": _FONT,
        "PIL.ImageDraw.Draw.textsize": _explained("textbbox", "which takes a position, and gives the corners"),
    }),
    "sklearn": _gone_in("1.2", {
        f"sklearn.feature_extraction.text.{name}Vectorizer.get_feature_names": _explained(
            "get_feature_names_out", "which gives an array, not a list"
        )
        for name in ("Count", "Tfidf")
    }),
    "gym": _gone_in("0.26", {"gym.make.seed": _explained("reset(seed=...)", "once")}),
    "python": _gone_in("3.0", {
        **{f"dict.iter{name}": Successor(name) for name in ("items", "keys", "values")},
        "dict.has_key": _explained("in", "as in `key in table`"),
    }),
}  # fmt: skip
"""For each library, by `Call.name`. A successor with `parameters` is the same only where no argument is given."""
