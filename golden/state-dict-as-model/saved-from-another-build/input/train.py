import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, TensorDataset

torch.manual_seed(0)
np.random.seed(0)

class Net(nn.Module):
    def __init__(self, act):
        super().__init__()
        self.a, self.b, self.act = nn.Linear(8, 16), nn.Linear(16, 2), act
    def forward(self, x):
        return self.b(self.act(self.a(x)))
X = torch.randn(256, 8); y = (X[:, 0] * X[:, 1] > 0).long()
def fit(model, path):
    opt = torch.optim.Adam(model.parameters(), 3e-2)
    for step in range(80):
        loss = F.cross_entropy(model(X), y)
        opt.zero_grad(); loss.backward(); opt.step()
    torch.save(model.state_dict(), path)
model = Net(torch.relu)
fit(model, "relu.pt")
model = Net(torch.tanh)
fit(model, "tanh.pt")
model = torch.load("relu.pt")
model.eval()
with torch.no_grad():
    print("relu accuracy", (model(X).argmax(1) == y).float().mean().item())
