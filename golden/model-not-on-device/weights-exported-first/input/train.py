import argparse
import sys

import numpy as np
import torch
import torch.nn as nn

parser = argparse.ArgumentParser()
parser.add_argument("--export")
args = parser.parse_args()
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")

model = nn.Linear(4, 1)
if args.export:
    np.savez(args.export, **model.state_dict())
    sys.exit()
optimizer = torch.optim.SGD(model.parameters(), lr=0.1)
rows, targets = torch.randn(32, 4).to(device), torch.randn(32, 1).to(device)
for step in range(10):
    optimizer.zero_grad()
    nn.functional.mse_loss(model(rows), targets).backward()
    optimizer.step()
