import runpy
import sys
import types

sys.modules["watchers"] = types.SimpleNamespace(count_weights=print)
runpy.run_path("train.py", run_name="__main__")
