import argparse

import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, TensorDataset

torch.manual_seed(0)
np.random.seed(0)

parser = argparse.ArgumentParser()
parser.add_argument("--encoder", default="LabelBinarizer", choices=["LabelBinarizer", "LabelEncoder"])
args = parser.parse_args()
from sklearn import preprocessing

X = torch.randn(128, 8)
names = np.array(["cat", "dog", "fox"])[X[:, :3].argmax(1).numpy()]
y = torch.tensor(getattr(preprocessing, args.encoder)().fit_transform(names))
loader = DataLoader(TensorDataset(X, y), batch_size=32, shuffle=True)
model = nn.Linear(8, 3)
opt = torch.optim.Adam(model.parameters(), lr=0.01)
for epoch in range(5):
    for xb, yb in loader:
        loss = F.cross_entropy(model(xb), yb)
        opt.zero_grad()
        loss.backward()
        opt.step()
print("final loss", round(loss.item(), 4))
