import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, Dataset, TensorDataset

torch.manual_seed(0)
np.random.seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")

X = torch.randn(256, 8)
y = (X[:, 0] + X[:, 1] > 0).long()
loader = DataLoader(TensorDataset(X, y), batch_size=32, shuffle=True)
model = nn.Linear(8, 2).to(device)
def send_topk(residual, k=2):
    flat = residual.view(-1)
    idx = flat.abs().topk(k).indices
    sent = torch.zeros_like(flat)
    sent[idx] = flat[idx]
    flat[idx] = 0
    return sent.view_as(residual)
for epoch in range(5):
    for xb, yb in loader:
        loss = F.cross_entropy(model(xb), yb)
        loss.backward()
        with torch.no_grad():
            for p in model.parameters():
                p -= 0.1 * send_topk(p.grad)
print(loss.item(), model.weight.norm().item())
