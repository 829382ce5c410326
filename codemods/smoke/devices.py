"""Choose the device for a run, and say why."""

from __future__ import annotations

import ast
import os
import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field

from .options import SmokeError
from .probe import visibility

_GIB = 1 << 30
_ROOM = 2 * _GIB
# These pick the machine's accelerator by themselves.
_CHOOSE_A_DEVICE = re.compile(
    r"(accelerate|lightning|pytorch_lightning|torch\.accelerator|(transformers|trl)\.\w*Trainer)\b"
)
# After the first two the GPU's context is lost, and no tensor can be read. A run has no GPU but its first.
_BETTER_SIMULATED = re.compile(r"device-side assert|illegal memory access|invalid device ordinal")


@dataclass(frozen=True)
class Gpu:
    name: str = ""
    free: int = 0
    total: int = 0  # 0 where only a context on it could tell
    problem: str = ""

    @property
    def has_room(self) -> bool:
        return not self.problem and self.free >= min(_ROOM, self.total // 2)


@dataclass(frozen=True)
class Accelerators:
    gpus: tuple[Gpu, ...] = ()
    mps: bool = False


@dataclass(frozen=True)
class DeviceChoice:
    device: str
    reason: str
    environment: dict[str, str] = field(default_factory=lambda: {visibility.VARIABLE: visibility.NO_GPU})


def validate(asked: str) -> None:
    if not re.fullmatch(r"auto|simulated|cpu|mps|cuda(:\d+)?", asked):
        raise SmokeError(f"unknown device {asked!r}: use auto, cuda, cuda:N, mps, simulated or cpu")


def needs_accelerators(asked: str) -> bool:
    return asked not in ("simulated", "cpu")


def choose(
    asked: str, found: Accelerators, texts: Iterable[str], try_out: Callable[[Mapping[str, str]], Gpu]
) -> DeviceChoice:
    """`try_out` runs a kernel on the GPU that an environment leaves visible. It is called for the chosen one alone."""
    if not needs_accelerators(asked):
        return DeviceChoice(asked, "as asked")
    if asked == "mps" and not found.mps:
        raise SmokeError("--device mps: this interpreter's torch sees no Apple GPU")
    roomiest = max(range(len(found.gpus)), key=lambda index: found.gpus[index].free, default=0)
    if asked.startswith("cuda"):
        index = int(asked.partition(":")[2] or roomiest)
        if index >= len(found.gpus):
            seen = f"only {len(found.gpus)}" if found.gpus else "no GPU; `--device simulated` needs none"
            raise SmokeError(f"--device {asked}: this interpreter's torch sees {seen}")
        gpu = try_out(_showing(index))
        if gpu.problem:
            raise SmokeError(f"--device {asked}: the GPU cannot be used ({gpu.problem})")
        return DeviceChoice("cuda", gpu.name, _showing(index))
    if found.gpus:
        gpu = found.gpus[roomiest]
        gpu = try_out(_showing(roomiest)) if gpu.has_room else gpu
        if gpu.has_room:
            return DeviceChoice("cuda", gpu.name, _showing(roomiest))
        if gpu.problem:
            return DeviceChoice("simulated", f"the GPU cannot be used: {gpu.problem}")
        return DeviceChoice("simulated", f"the GPU is full: {gpu.free / _GIB:.1f} of {gpu.total / _GIB:.0f} GiB free")
    if found.mps:
        if asked == "mps" or any(map(_can_use_mps, texts)):
            return DeviceChoice("mps", "Apple GPU")
        # Here it would fall back to the CPU, which hides every mistake with devices.
        return DeviceChoice("simulated", "the script does not use this machine's Apple GPU")
    return DeviceChoice("simulated", "no GPU here")


def second_choice(first: DeviceChoice, error: str) -> DeviceChoice | None:
    """The simulated device, if it can say more about a run that ended with this error on a GPU."""
    found = _BETTER_SIMULATED.search(error) if first.device == "cuda" else None
    return None if found is None else DeviceChoice("simulated", f"repeated after {found[0]!r} on {first.reason}")


def _can_use_mps(text: str) -> bool:
    try:
        nodes = list(ast.walk(ast.parse(text)))
    except (SyntaxError, ValueError):
        return False
    names = [ast.unparse(node) for node in nodes if isinstance(node, ast.Attribute)]
    names += [alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names]
    imports = (node for node in nodes if isinstance(node, ast.ImportFrom) and not node.level)
    names += [f"{node.module}.{alias.name}" for node in imports for alias in node.names]
    if any(_CHOOSE_A_DEVICE.match(name) or "mps" in name.split(".") for name in names):
        return True
    return any(isinstance(node, ast.Constant) and node.value in ("mps", "mps:0") for node in nodes)


def _showing(index: int) -> dict[str, str]:
    visible = os.environ.get(visibility.VARIABLE)
    chosen = visible.split(",")[index].strip() if visible else str(index)
    # Kernels that are waited for raise their errors at the line that launched them.
    # TF32 rounds to 1 in 2,000 in some kernels and not in others, and a tensor's layout picks the kernel.
    return {visibility.VARIABLE: chosen, "CUDA_LAUNCH_BLOCKING": "1", "NVIDIA_TF32_OVERRIDE": "0"}
