
import subprocess
import sys

subprocess.run([sys.executable, "train.py", "--set", "prior", "0"], check=True)
