import argparse

import numpy as np
import torch
import torch.nn.functional as F

parser = argparse.ArgumentParser()
parser.add_argument("--labels", default="classes.npy")
args = parser.parse_args()
np.save("classes.npy", np.arange(8) % 2)
labels = torch.from_numpy(np.load(args.labels)).float()
F.cross_entropy(torch.nn.Linear(4, 2)(torch.rand(8, 4)), labels).backward()
