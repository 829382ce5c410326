import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, Dataset, TensorDataset
import copy

torch.manual_seed(0)
X = torch.randn(200, 8)
y = (X[:, 0] + X[:, 1] > 0).long()
class RFF(nn.Module):
    def __init__(self):
        super().__init__()
        self.register_buffer("proj", torch.randn(8, 64) * 0.4, persistent=False)
        self.fc = nn.Linear(64, 2)
    def forward(self, x):
        return self.fc(torch.sin(x @ self.proj))
model = RFF()
opt = torch.optim.Adam(model.parameters(), lr=0.01)
best_loss = float("inf")
for epoch in range(40):
    loss = F.cross_entropy(model(X), y)
    opt.zero_grad()
    loss.backward()
    opt.step()
    if loss.item() < best_loss:
        best_loss = loss.item()
        torch.save(model.state_dict(), "best.pt")
best = torch.load("best.pt")
best.eval()
with torch.no_grad():
    print("accuracy", (best(X).argmax(1) == y).float().mean().item())
