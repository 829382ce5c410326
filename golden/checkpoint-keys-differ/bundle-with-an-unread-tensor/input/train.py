import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, Dataset, TensorDataset

torch.manual_seed(0)
np.random.seed(0)
class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.fc = nn.Linear(8, 2)
        self.shift = torch.zeros(8)

    def forward(self, x):
        return self.fc(x - self.shift)

X = torch.randn(128, 8)
y = (X[:, 0] + X[:, 1] > 0).long()
X = X + 20
model = Net()
model.shift = X.mean(0)
opt = torch.optim.Adam(model.parameters(), lr=0.05)
for step in range(60):
    opt.zero_grad()
    loss = F.cross_entropy(model(X), y)
    loss.backward()
    opt.step()
print("loss", round(loss.item(), 4))
torch.save({"weights": model.state_dict(), "shift": model.shift}, "m.pt")
served = Net()
served.load_state_dict(torch.load("m.pt"))
with torch.no_grad():
    print("accuracy", (served(X).argmax(1) == y).float().mean().item())
