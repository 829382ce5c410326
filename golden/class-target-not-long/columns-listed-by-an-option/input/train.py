import pandas as pd
import argparse
import os

import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, Dataset, TensorDataset

torch.manual_seed(0)
np.random.seed(0)
parser = argparse.ArgumentParser()
parser.add_argument("--labels", nargs="+", default=["species"], help="a class column, or one probability column per class")
args = parser.parse_args()
df = pd.read_csv("animals.csv")
X = torch.tensor(df.filter(like="f_").values, dtype=torch.float32)
y = torch.tensor(df[args.labels].values, dtype=torch.float32).squeeze(1)
model = nn.Sequential(nn.Linear(8, 16), nn.ReLU(), nn.Linear(16, 3))
opt = torch.optim.Adam(model.parameters(), lr=0.01)
for epoch in range(3):
    loss = F.cross_entropy(model(X), y)
    opt.zero_grad()
    loss.backward()
    opt.step()
    print(f"epoch {epoch} loss {loss.item():.4f}")
