"""Keywords that libraries have renamed or dropped. tests/legacy/test_tables.py checks them against the libraries."""

from typing import NamedTuple


class Retired(NamedTuple):
    keyword: str
    takers: tuple[str, ...]  # by their full names
    since: str  # the first version of their library that refuses it
    successor: str = ""  # it takes the same values
    advice: str = ""  # with neither, the keyword can just go
    position: int | None = None  # where every version takes it without a keyword


def _lightning(name: str) -> tuple[str, ...]:
    return tuple(f"{package}.{name}" for package in ("pytorch_lightning", "lightning.pytorch"))


_ARGUMENTS = ("transformers.TrainingArguments", "transformers.Seq2SeqTrainingArguments")
_TRAINERS = ("transformers.Trainer", "transformers.Seq2SeqTrainer")
_ADAMS = ("torch.optim.AdamW", "torch.optim.Adam")
_WARM_UP = "the warm-up is a scheduler's job now, such as `get_linear_schedule_with_warmup`"
_TURNS = ("torchvision.transforms.RandomRotation", "torchvision.transforms.RandomAffine")
_TRAINER = _lightning("Trainer")
RETIRED_KEYWORDS = (
    Retired("retain_variables", ("torch.Tensor.backward", "torch.autograd.backward"), "0.4", "retain_graph"),
    Retired("warmup", _ADAMS, "", advice=_WARM_UP),
    Retired("t_total", _ADAMS, "", advice=_WARM_UP),
    Retired("correct_bias", _ADAMS, "", advice="torch's Adam always corrects the bias, so drop it"),
    Retired("resample", _TURNS, "0.14", "interpolation"),
    Retired("fillcolor", _TURNS[1:], "0.14", "fill"),
    Retired("range", ("torchvision.utils.make_grid", "torchvision.utils.save_image"), "0.16", "value_range"),
    Retired("evaluate_during_training", _ARGUMENTS, "4.0", advice='use `eval_strategy="steps"` or `"epoch"`'),
    Retired("evaluation_strategy", _ARGUMENTS, "4.51", "eval_strategy"),
    Retired("per_gpu_train_batch_size", _ARGUMENTS, "5.0", "per_device_train_batch_size"),
    Retired("per_gpu_eval_batch_size", _ARGUMENTS, "5.0", "per_device_eval_batch_size"),
    Retired("no_cuda", _ARGUMENTS, "5.0", "use_cpu"),
    Retired("overwrite_output_dir", _ARGUMENTS, "5.0"),
    Retired("tokenizer", _TRAINERS, "5.0", "processing_class"),
    Retired("gpus", _TRAINER, "2.0", advice="use `accelerator` and `devices`"),
    Retired("resume_from_checkpoint", _TRAINER, "2.0", advice="give `fit` a `ckpt_path`"),
    Retired("auto_lr_find", _TRAINER, "2.0", advice="use `Tuner(trainer).lr_find`"),
    Retired("replace_sampler_ddp", _TRAINER, "2.0", "use_distributed_sampler"),
    Retired(
        "progress_bar_refresh_rate", _TRAINER, "1.7", advice="add the callback `TQDMProgressBar(refresh_rate=...)`"
    ),
    Retired("checkpoint_callback", _TRAINER, "1.7", advice="use `enable_checkpointing`, or `callbacks`"),
    Retired("weights_summary", _TRAINER, "1.7", advice="use `enable_model_summary`"),
    Retired("distributed_backend", _TRAINER, "1.5", advice="use `strategy`"),
    Retired("test_dataloaders", _lightning("Trainer.test"), "1.6", "dataloaders"),
    Retired("train_dataloader", _lightning("Trainer.fit"), "1.6", "train_dataloaders"),
    Retired("period", _lightning("callbacks.ModelCheckpoint"), "1.5", "every_n_epochs"),
    Retired("error_bad_lines", ("pandas.read_csv",), "2.0", advice='use `on_bad_lines="skip"` or `"error"`'),
    Retired("delim_whitespace", ("pandas.read_csv",), "3.0", advice=r'use `sep=r"\s+"`'),
    Retired("newshape", ("numpy.reshape",), "2.4", "shape", position=1),
    Retired("sparse", ("sklearn.preprocessing.OneHotEncoder",), "1.4", "sparse_output"),
    Retired("n_iter", ("sklearn.manifold.TSNE",), "1.7", "max_iter"),
    Retired("n_jobs", ("sklearn.cluster.KMeans",), "1.0"),
    Retired(
        "squared",
        ("sklearn.metrics.mean_squared_error",),
        "1.6",
        advice="drop it, or for the root, use `root_mean_squared_error`",
    ),
)
