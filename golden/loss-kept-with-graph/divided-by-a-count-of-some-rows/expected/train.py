import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, TensorDataset

torch.manual_seed(0)
np.random.seed(0)
X = torch.randn(128, 8)
y = (X[:, 0] > 0).long() + (X[:, 1] > 0).long()
model = nn.Sequential(nn.Linear(8, 16), nn.ReLU(), nn.Linear(16, 3))
opt = torch.optim.Adam(model.parameters(), lr=0.01)
import argparse
ap = argparse.ArgumentParser()
ap.add_argument("--hard", type=float, default=0.9)
args = ap.parse_args()
loader = DataLoader(TensorDataset(X, y), batch_size=32)
for epoch in range(40):
    hard_loss, hard_rows = 0, 0
    for xb, yb in loader:
        logits = model(xb)
        each = F.cross_entropy(logits, yb, reduction="none")
        loss = each.mean()
        opt.zero_grad()
        loss.backward()
        opt.step()
        hard = logits.softmax(1).max(1).values < args.hard
        hard_loss += each[hard].sum().detach()
        hard_rows += hard.sum().item()
    print(f"epoch {epoch} loss on unsure rows {hard_loss / hard_rows:.3f}")
torch.save(model.state_dict(), "final.pt")
