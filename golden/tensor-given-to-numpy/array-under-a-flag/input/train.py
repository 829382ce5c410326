import argparse
from sklearn.isotonic import IsotonicRegression
from sklearn.metrics import roc_auc_score

import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, Dataset, TensorDataset

torch.manual_seed(0)
parser = argparse.ArgumentParser()
parser.add_argument("--calibrate", action="store_true")
args = parser.parse_args()
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
X = torch.randn(64, 6)
y = (X[:, 0] > 0).long()
X, y = X.to(device), y.to(device)
loader = DataLoader(TensorDataset(X, y), batch_size=16)
model = nn.Sequential(nn.Linear(6, 16), nn.ReLU(), nn.Linear(16, 2))
model.to(device)
optimizer = torch.optim.Adam(model.parameters(), lr=0.01)
for epoch in range(3):
    for xb, yb in loader:
        loss = F.cross_entropy(model(xb), yb)
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
    print(f"epoch {epoch} loss {loss.item():.4f}")
with torch.no_grad():
    scores = model(X).softmax(1)[:, 1]
truth = y.cpu().numpy()
steps = [lambda s: IsotonicRegression().fit_transform(s.cpu().numpy(), truth)] if args.calibrate else []
for step in steps:
    scores = step(scores)
print("AUC", roc_auc_score(truth, scores))
