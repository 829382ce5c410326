import argparse

import torch
import torch.nn as nn
from torch.utils.data import DataLoader, TensorDataset

parser = argparse.ArgumentParser()
parser.add_argument("--epochs", type=int, default=3)
parser.add_argument("--resume")
args = parser.parse_args()

if not args.resume:
    torch.save((torch.randn(32, 4), torch.randn(32, 1)), "train.pt")
model = nn.Linear(4, 1)
if args.resume:
    model.load_state_dict(torch.load(args.resume))
optimizer = torch.optim.SGD(model.parameters(), lr=0.1)
loader = DataLoader(TensorDataset(*torch.load("train.pt")), batch_size=8, shuffle=True)
for epoch in range(args.epochs):
    for rows, targets in loader:
        optimizer.zero_grad()
        nn.functional.mse_loss(model(rows), targets).backward()
        optimizer.step()
print(model(torch.ones(1, 4)))
