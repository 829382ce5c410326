import json
import shutil
import subprocess
import sys

import pytest
from support.smoke import Bench, open_session

from codemods.smoke import devices
from codemods.smoke.devices import Accelerators, DeviceChoice, Gpu, choose, validate
from codemods.smoke.options import SmokeError

GIB = 1 << 30
FULL, ROOMY = Gpu("Full", GIB // 2, 80 * GIB), Gpu("Roomy", 40 * GIB, 80 * GIB)
NO_MPS = "the script does not use this machine's Apple GPU"
# The driver's calls that make no context, and no others. CUDA numbers the two cards against their order on the bus.
DRIVER = """
#include <string.h>
int cuInit(int flags) { return 0; }
int cuDeviceGetCount(int *count) { *count = 2; return 0; }
int cuDeviceGet(int *device, int index) { *device = index; return 0; }
int cuDeviceGetName(char *name, int size, int device) { strcpy(name, device ? "Slow" : "Fast"); return 0; }
int cuDeviceGetPCIBusId(char *id, int size, int device) { strcpy(id, device ? "1" : "2"); return 0; }
int nvmlInit_v2(void) { return 0; }
int nvmlDeviceGetHandleByPciBusId_v2(char *id, long *handle) { *handle = id[0] - '0'; return 0; }
int nvmlDeviceGetMemoryInfo(long handle, unsigned long long *sizes) { sizes[0] = 80; sizes[1] = handle; return 0; }
"""


def trying(found, tried):
    def try_out(environment):
        index = environment["CUDA_VISIBLE_DEVICES"]
        tried.append(index)
        return found.gpus[int(index) % len(found.gpus)]

    return try_out


@pytest.mark.parametrize(
    ("asked", "found", "text", "device", "reason"),
    [
        ("auto", Accelerators(), "", "simulated", "no GPU here"),
        ("auto", Accelerators((FULL, ROOMY)), "", "cuda", "Roomy"),
        ("auto", Accelerators((FULL,)), "", "simulated", "the GPU is full: 0.5 of 80 GiB free"),
        ("auto", Accelerators((Gpu(problem="busy"),)), "", "simulated", "the GPU cannot be used: busy"),
        ("cuda:0", Accelerators((FULL, ROOMY)), "", "cuda", "Full"),
        ("auto", Accelerators(mps=True), "model.to('mps')", "mps", "Apple GPU"),
        ("auto", Accelerators(mps=True), "x.cuda()  # not on mps", "simulated", NO_MPS),
        ("auto", Accelerators(mps=True), "from engine import Trainer\nclass Trainer: pass", "simulated", NO_MPS),
        ("auto", Accelerators(mps=True), "from transformers import Seq2SeqTrainer", "mps", "Apple GPU"),
        ("auto", Accelerators(mps=True), "torch.backends.mps.is_available()", "mps", "Apple GPU"),
        ("cpu", Accelerators((ROOMY,)), "", "cpu", "as asked"),
    ],
)
def test_the_choice_has_a_reason(asked, found, text, device, reason):
    choice = choose(asked, found, [text], trying(found, []))
    assert (choice.device, choice.reason) == (device, reason)


def test_a_run_sees_only_the_chosen_gpu_and_waits_for_its_kernels(monkeypatch):
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", "4,6")
    environment = choose("auto", Accelerators((FULL, ROOMY)), [], lambda _: ROOMY).environment
    assert environment == {"CUDA_VISIBLE_DEVICES": "6", "CUDA_LAUNCH_BLOCKING": "1", "NVIDIA_TF32_OVERRIDE": "0"}


@pytest.mark.parametrize(("asked", "gpus"), [("cuda", ()), ("cuda:1", (ROOMY,)), ("mps", ()), ("tpu", ())])
def test_a_device_that_is_not_there_is_an_error(asked, gpus):
    with pytest.raises(SmokeError, match=asked):
        validate(asked)
        choose(asked, Accelerators(gpus), [], trying(Accelerators(gpus), []))


@pytest.mark.parametrize(
    ("asked", "gpus", "touched"),
    [("auto", (FULL, ROOMY, FULL), ["1"]), ("cuda:2", (ROOMY, ROOMY, FULL), ["2"]), ("auto", (FULL, FULL), [])],
)
def test_only_the_chosen_gpu_is_touched(monkeypatch, asked, gpus, touched):
    monkeypatch.delenv("CUDA_VISIBLE_DEVICES", raising=False)
    tried = []
    choose(asked, Accelerators(gpus), [], trying(Accelerators(gpus), tried))
    assert tried == touched


@pytest.mark.skipif(sys.platform != "linux" or shutil.which("cc") is None, reason="builds a stand-in for the driver")
def test_gpus_are_listed_in_cudas_order_with_nvmls_figures(tmp_path):
    for name in ("libcuda.so.1", "libnvidia-ml.so.1"):
        subprocess.run(
            ["cc", "-shared", "-fPIC", "-xc", "-o", tmp_path / name, "-"], input=DRIVER, text=True, check=True
        )
    code = "import json; from codemods.smoke.probe import nvidia; print(json.dumps(nvidia.gpus()))"
    listed = subprocess.check_output([sys.executable, "-c", code], env={"LD_LIBRARY_PATH": str(tmp_path)})
    assert json.loads(listed) == [{"name": "Fast", "total": 80, "free": 2}, {"name": "Slow", "total": 80, "free": 1}]


def test_a_gpus_run_is_held_to_it_and_repeated_after_an_assert(tmp_path, monkeypatch):
    """No GPU is needed: the run is told that it has one, and the script raises the GPU's error itself."""
    monkeypatch.setattr(devices, "choose", lambda *_: DeviceChoice("cuda", "Roomy", {"CUDA_VISIBLE_DEVICES": "99"}))
    lost = "if device == 'cpu': raise RuntimeError('CUDA error: device-side assert triggered')\n"
    with open_session(device="cpu") as session:
        bench = Bench(session, tmp_path)
        run = bench.passes("""
            import os
            os.environ["CUDA_VISIBLE_DEVICES"] = "0,1"
            os.system("printenv CUDA_VISIBLE_DEVICES")
            print(torch.cuda.device_count(), learn(*examples(2)))
        """)
        assert run.output.split()[-3:-1] == ["99", "1"]
        run = bench.fails(lost + "learn(torch.ones(1, 4), torch.tensor([7]))")
        assert (run.device, run.failure.operation) == ("simulated", "cross_entropy") and "Roomy" in run.device_reason
        assert bench.fails(lost + "learn(*examples(2))").device == "cuda"


@pytest.mark.gpu
@pytest.mark.skipif(shutil.which("nvidia-smi") is None, reason="needs an NVIDIA GPU")
def test_a_device_side_assert_is_pinned_to_its_line_and_spoils_no_later_run(tmp_path):
    with open_session(device="cuda") as session:
        bench = Bench(session, tmp_path)
        failure = bench.fails("learn(torch.ones(1, 4), torch.tensor([7]))").failure
        assert "cross_entropy" in bench.line(failure.stack[-1])
        assert bench.passes("learn(*examples(2))").device == "cuda"
