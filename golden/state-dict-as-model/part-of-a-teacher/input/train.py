import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, TensorDataset

torch.manual_seed(0)
np.random.seed(0)

X = torch.randn(256, 8); y = (X[:, 0] * X[:, 1] > 0).long()
model = nn.Sequential(nn.Linear(8, 32), nn.ReLU(), nn.Linear(32, 2))
torch.save(model.state_dict(), "init.pt")
opt = torch.optim.Adam(model.parameters(), 3e-2)
for step in range(80):
    loss = F.cross_entropy(model(X), y)
    opt.zero_grad(); loss.backward(); opt.step()
teacher = nn.Sequential(model, nn.Softmax(dim=1)).eval()

# born-again student: starts from the same initial weights
model = torch.load("init.pt")
model.train()
opt = torch.optim.Adam(model.parameters(), 3e-2)
for step in range(80):
    with torch.no_grad():
        soft = teacher(X)
    loss = F.cross_entropy(model(X), soft)
    opt.zero_grad(); loss.backward(); opt.step()
with torch.no_grad():
    print("teacher", (teacher(X).argmax(1) == y).float().mean().item(), "student", (model(X).argmax(1) == y).float().mean().item())
