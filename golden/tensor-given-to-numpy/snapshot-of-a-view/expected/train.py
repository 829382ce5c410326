import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, Dataset, TensorDataset
import numpy as np

torch.manual_seed(0)
np.random.seed(0)
X = torch.randn(200, 8)
y = (X[:, 0] + X[:, 1] > 0).long()
class Proto(nn.Module):
    def __init__(self):
        super().__init__()
        self.table = nn.Parameter(torch.randn(16))
    def centres(self):
        return self.table.view(2, 8)
    def forward(self, x):
        return -torch.cdist(x, self.centres())
def to_numpy(t):
    return t.detach().clone().numpy()
model = Proto()
opt = torch.optim.Adam(model.parameters(), lr=0.01)
path = []
for epoch in range(30):
    loss = F.cross_entropy(model(X), y)
    opt.zero_grad()
    loss.backward()
    opt.step()
    path.append(to_numpy(model.centres()))
print("distance travelled", np.abs(np.diff(np.stack(path), axis=0)).sum())
