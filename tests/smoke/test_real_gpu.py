"""What a run does only on a real GPU, with stand-ins for the driver's answers."""

import json
import subprocess
from pathlib import Path

from support.interpreter import python

ROOT = Path(__file__).parents[2]
MB = 2**20


def printed_by(code):
    """In a process of its own, since the probe changes torch for good."""
    return json.loads(subprocess.check_output([python(), "-B", "-c", f"import json, torch\n{code}"], cwd=ROOT))


def test_a_script_cannot_switch_cudnn_to_kernels_that_vary():
    code = """
from codemods.smoke.probe import kernels
kernels.make_repeatable()
cudnn = torch.backends.cudnn
cudnn.benchmark, cudnn.deterministic = True, False
in_force = torch._C._get_cudnn_benchmark(), torch._C._get_cudnn_deterministic()
print(json.dumps([[cudnn.benchmark, cudnn.deterministic], in_force]))
"""
    assert printed_by(code) == [[True, False], [False, True]]


def test_workspaces_are_no_activations_and_do_not_shrink_with_the_batch():
    code = f"""
from codemods.smoke.probe.memory.meters import Meter
held = [{70 * MB}]
torch.cuda.is_initialized = lambda: True
torch.cuda.max_memory_allocated, torch.cuda.memory_allocated = lambda: {164 * MB}, lambda: held[-1]
torch._C._cuda_clearCublasWorkspaces = lambda: held.append({6 * MB})
meter = Meter({114 * MB})
meter.batch = 100
meter.finish()
print(json.dumps(meter.account))
"""
    account = printed_by(code)
    assert (account["workspaces"], account["activations"], account["largest_batch"]) == (64 * MB, 100 * MB, 50)
