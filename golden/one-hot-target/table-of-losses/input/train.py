import argparse

import numpy as np
import torch
import torch.nn.functional as F
from torch import nn

torch.manual_seed(0)
np.random.seed(0)
parser = argparse.ArgumentParser()
parser.add_argument("--loss", type=str, default="ce")
args = parser.parse_args()
X = torch.randn(96, 6)
Y = F.one_hot(X[:, :3].argmax(1), 3)
LOSSES = {"ce": nn.CrossEntropyLoss(), "margin": nn.MultiLabelSoftMarginLoss()}
criterion = LOSSES[args.loss]
model = nn.Linear(6, 3)
opt = torch.optim.SGD(model.parameters(), lr=0.1)
for step in range(20):
    loss = criterion(model(X), Y)
    opt.zero_grad()
    loss.backward()
    opt.step()
print(loss.item())
