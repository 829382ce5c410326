import copy
import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, TensorDataset

torch.manual_seed(0)
np.random.seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")

class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.register_buffer("proj", torch.randn(8, 64), persistent=False)
        self.fc = nn.Linear(64, 2)
    def forward(self, x):
        return self.fc(torch.relu(x @ self.proj))
X = torch.randn(256, 8).to(device); y = (X[:, 0] * X[:, 1] > 0).long()
model, ema = Net().to(device), Net().to(device)
opt = torch.optim.Adam(model.parameters(), 0.02)
for step in range(100):
    loss = F.cross_entropy(model(X), y)
    opt.zero_grad(); loss.backward(); opt.step()
    with torch.no_grad():
        for e, p in zip(ema.state_dict().values(), model.state_dict().values()):
            e.lerp_(p, 0.2)
with torch.no_grad():
    print("model", (model(X).argmax(1) == y).float().mean().item(), "ema", (ema(X).argmax(1) == y).float().mean().item())
