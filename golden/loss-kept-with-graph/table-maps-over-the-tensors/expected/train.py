import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, TensorDataset
import argparse
import pandas as pd

torch.manual_seed(0)
np.random.seed(0)
X = torch.randn(400, 8)
y = (X @ torch.randn(8, 3)).argmax(1)
X_train, y_train, X_test, y_test = X[:300], y[:300], X[300:], y[300:]
model = nn.Sequential(nn.Linear(8, 32), nn.ReLU(), nn.Linear(32, 3))
optimizer = torch.optim.Adam(model.parameters(), lr=0.01)
loader = DataLoader(TensorDataset(X_train, y_train), batch_size=32, shuffle=True)

class Logger:
    def __init__(self):
        self.rows = []

    def log(self, **metrics):
        self.rows.append(metrics)

    def summary(self):
        frame = pd.DataFrame(self.rows)
        return frame["loss"].map(torch.Tensor.item).round(3).tolist()


logger = Logger()
parser = argparse.ArgumentParser()
parser.add_argument("--summary", action="store_true")
args = parser.parse_args()
for epoch in range(5):
    running = 0
    for xb, yb in loader:
        loss = F.cross_entropy(model(xb), yb)
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
        running += loss.detach()
    logger.log(epoch=epoch, loss=running / len(loader))
if args.summary:
    print(logger.summary())
model.eval()
with torch.no_grad():
    print("test accuracy", (model(X_test).argmax(1) == y_test).float().mean().item())
