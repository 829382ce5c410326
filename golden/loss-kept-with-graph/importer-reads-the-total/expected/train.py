import numpy as np
import torch
import torch.nn.functional as F
from torch import nn
from torch.utils.data import DataLoader, TensorDataset

torch.manual_seed(0)
np.random.seed(0)

def run_epoch(model, loader, optimizer):
    total = 0
    for x, y in loader:
        loss = F.cross_entropy(model(x), y)
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
        total += loss.detach()
    return {"loss": total / len(loader), "batches": len(loader)}
def fit(lr=0.01):
    X = torch.randn(256, 4)
    Y = (X[:, 0] > X[:, 1]).long()
    model = nn.Sequential(nn.Linear(4, 16), nn.ReLU(), nn.Linear(16, 2))
    optimizer = torch.optim.Adam(model.parameters(), lr=lr)
    loader = DataLoader(TensorDataset(X, Y), batch_size=32, shuffle=True)
    return [run_epoch(model, loader, optimizer) for _ in range(3)]
if __name__ == "__main__":
    for row in fit():
        print(f"{row['loss']:.4f}")
