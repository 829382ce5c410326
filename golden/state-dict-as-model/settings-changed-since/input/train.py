import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, Dataset, TensorDataset

torch.manual_seed(0)
X = torch.randn(200, 6, 16)
y = (X[:, :, 0].max(1).values > 1.2).long()
class Net(nn.Module):
    def __init__(self, cfg):
        super().__init__()
        self.pool = cfg["pool"]
        self.a, self.b = nn.Linear(16, 16), nn.Linear(16, 2)
    def forward(self, x):
        h = self.a(x).relu()
        return self.b(h.amax(1) if self.pool == "max" else h.mean(1))
def fit(model):
    opt = torch.optim.Adam(model.parameters(), lr=0.01)
    for epoch in range(80):
        loss = F.cross_entropy(model(X), y)
        opt.zero_grad()
        loss.backward()
        opt.step()
cfg = {"pool": "max"}
model = Net(cfg)
fit(model)
torch.save(model.state_dict(), "max.pt")
cfg["pool"] = "mean"
ablation = Net(cfg)
fit(ablation)
best = torch.load("max.pt")
best.eval()
with torch.no_grad():
    print("accuracy", (best(X).argmax(1) == y).float().mean().item())
