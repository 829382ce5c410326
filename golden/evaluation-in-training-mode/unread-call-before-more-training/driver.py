import runpy
import sys
import types

sys.modules["averaging"] = types.SimpleNamespace(Average=lambda model: model)
runpy.run_path("train.py")
