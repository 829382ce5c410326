import argparse, torch
import torch.nn as nn, torch.nn.functional as F
from torch.utils.data import DataLoader, TensorDataset
torch.manual_seed(0)
parser = argparse.ArgumentParser()
parser.add_argument("--refine", type=int, default=1)
args = parser.parse_args()
loader = DataLoader(TensorDataset(torch.rand(16, 4), torch.rand(16, 4)), batch_size=4)
model = nn.Linear(4, 4)
weights = list(model.parameters())
if args.refine:
    refiner = nn.Sequential(nn.Dropout(0.5), nn.Linear(4, 4))
    weights += refiner.parameters()
optimizer = torch.optim.SGD(weights, lr=0.1)
for inputs, targets in loader:
    outputs = model(inputs)
    if args.refine:
        outputs = refiner(outputs)
    optimizer.zero_grad()
    F.mse_loss(outputs, targets).backward()
    optimizer.step()

with torch.no_grad():
    for inputs, targets in loader:
        outputs = model(inputs)
        if args.refine:
            outputs = refiner(outputs)
        print(F.mse_loss(outputs, targets))
