"""Run the device table and every runnable golden case on this machine's GPU, with this interpreter's torch.

It needs only the project's files, the standard library and torch. It ends within ten minutes, and says what is left.
"""

import argparse
import ast
import importlib.metadata
import importlib.util
import os
import queue
import re
import shutil
import subprocess
import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

import table

sys.path.insert(0, str(table.ROOT))

from codemods.smoke.options import SmokeError, SmokeOptions
from codemods.smoke.session import Session
from codemods.sources.read import read_source

_SETTING = re.compile(r"""^(entry|args|crashes|needs|since_torch)\s*=\s*(\[(?:"[^"]*"|'[^']*'|[^\]])*\]|.+)""", re.M)
_SECONDS_A_RUN = 40
_DESCRIBE = """
import platform, torch
print(f"Python {platform.python_version()}, torch {torch.__version__}")
print(torch.cuda.get_device_name(0) if torch.cuda.is_available() else "")
"""


def read_settings(case):
    """The keys of case.toml that matter here. Python 3.10 has no TOML reader, and their values read as Python."""
    path = case / "case.toml"
    text = path.read_text(encoding="utf-8") if path.exists() else ""
    return {
        key: value.startswith("true") if key == "crashes" else ast.literal_eval(value)
        for key, value in _SETTING.findall(text)
    }


def release(version):
    return [int(part) for part in re.findall(r"\d+", version)[:2]]


def run_case(session, case, settings):
    """The input must fail, and pass once the expected files are laid over it."""
    for package in settings.get("needs", []):
        if importlib.util.find_spec(package) is None:
            return "skipped", f"needs {package}"
    if release(importlib.metadata.version("torch")) < release(settings.get("since_torch", "0")):
        return "skipped", f"needs torch {settings['since_torch']}"
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary).resolve()
        for layer, wanted in (("input", "failed"), ("expected", "passed")):
            if not (case / layer).is_dir():
                continue
            shutil.copytree(case / layer, folder, dirs_exist_ok=True)
            script = read_source(folder / settings.get("entry", "train.py"))
            run = session.run(script, settings.get("args", []), observe=True, mend=True, cwd=folder)  # as `fix` does
            if run.status != wanted:
                detail = run.failure.message if run.failure else run.reason
                return "failed", f"{layer}/ should have {wanted}, but the run is {run.status}. {detail}"
    return "passed", ""


def runnable_cases(golden, part):
    cases = sorted(folder.parent for folder in golden.glob("*/*/input"))
    number, parts = part
    return [case for case in cases if read_settings(case).get("crashes")][number - 1 :: parts]


def run_golden(device, cases, jobs, deadline):
    """No case is begun after the deadline."""
    with ExitStack() as stack:
        idle = queue.SimpleQueue()
        for _ in range(jobs):
            idle.put(stack.enter_context(Session(SmokeOptions(device=device, timeout=_SECONDS_A_RUN))))

        def run(case):
            if time.monotonic() > deadline:
                return "not run", "out of time"
            session = idle.get()
            try:
                return run_case(session, case, read_settings(case))
            finally:
                idle.put(session)

        results = stack.enter_context(ThreadPoolExecutor(jobs)).map(run, cases)
        yield from zip((f"{case.parent.name}/{case.name}" for case in cases), results)


def report(title, results):
    """Print what did not pass, as it comes, and then the totals. Returns whether all is well."""
    counts = Counter()
    for name, (status, reason) in results:
        counts[status] += 1
        if status in ("failed", "skipped"):
            print(f"{status.upper()}: {name}: {reason}", flush=True)
    print(f"{title}: {counts['passed']} passed, {counts['failed']} failed, {counts['skipped']} skipped", flush=True)
    if counts["not run"]:
        print(f"{counts['not run']} were not run for lack of time; use --only golden with --part 1/2, then 2/2")
    return counts["passed"] > 0 and not counts["failed"] and not counts["not run"]


def part(text):
    number, parts = map(int, text.split("/"))
    if not 1 <= number <= parts:
        raise ValueError(text)
    return number, parts


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--simulated", action="store_true", help="use the simulated device instead of a GPU")
    parser.add_argument("--only", choices=["table", "golden"], help="run one of the two parts")
    parser.add_argument("--golden", type=Path, default=table.ROOT / "golden", help="the folder of golden cases")
    parser.add_argument("--part", type=part, default=(1, 1), metavar="I/N", help="run every Nth golden case")
    parser.add_argument("--jobs", type=int, default=min(4, os.cpu_count() or 1), help="golden cases to run at once")
    parser.add_argument("--minutes", type=float, default=8, help="begin no golden case after so long")
    options = parser.parse_args()
    deadline = time.monotonic() + 60 * options.minutes

    described = subprocess.run([sys.executable, "-c", _DESCRIBE], capture_output=True, text=True)
    if described.returncode:
        parser.error(f"{sys.executable} cannot import torch: {described.stderr.strip().splitlines()[-1:]}")
    versions, gpu = described.stdout.splitlines()[-2:]
    if not gpu and not options.simulated:
        parser.error(f"no GPU is visible to {versions}; --simulated uses the simulated device")
    device = "simulated" if options.simulated else "cuda"
    print(f"{versions}, on {'the simulated device' if options.simulated else gpu}", flush=True)

    verdicts = []
    try:
        if options.only != "golden":
            verdicts.append(report("Device table", table.run_in_child(device).items()))
        if options.only != "table":
            cases = runnable_cases(options.golden, options.part)
            verdicts.append(report("Golden cases", run_golden(device, cases, options.jobs, deadline)))
    except SmokeError as error:
        parser.error(str(error))
    return 0 if all(verdicts) else 1


if __name__ == "__main__":
    sys.exit(main())
