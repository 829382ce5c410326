import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, Dataset, TensorDataset

torch.manual_seed(0)
np.random.seed(0)
class Scaled(nn.Module):
    def __init__(self, net):
        super().__init__()
        self.net = net
    def forward(self, x):
        return self.net(x / 127.5 - 1)
def make():
    return nn.Sequential(nn.Linear(6, 16), nn.ReLU(), nn.Linear(16, 2))
x = torch.rand(200, 6) * 255
y = (x[:, 0] > 127).long()
model = Scaled(make())
opt = torch.optim.Adam(model.parameters(), lr=0.02)
for step in range(30):
    opt.zero_grad()
    loss = F.cross_entropy(model(x), y)
    loss.backward()
    opt.step()
print("loss", loss.item())
torch.save(model.state_dict(), "m.pt")
served = make()
served.load_state_dict(torch.load("m.pt"))
served.eval()
with torch.no_grad():
    print("accuracy", (served(x).argmax(1) == y).float().mean().item())
