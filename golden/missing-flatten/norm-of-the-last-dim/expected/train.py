import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, Dataset, TensorDataset

torch.manual_seed(0)
np.random.seed(0)
X = torch.randn(128, 3, 8, 8); y = torch.randint(0, 4, (128,))
class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.features = nn.Sequential(nn.Conv2d(3, 8, 3), nn.ReLU(), nn.MaxPool2d(2))
        self.norm = nn.Dropout(0.1)
        self.fc = nn.Linear(72, 4, bias=False)
    def forward(self, x):
        h = self.features(x)
        h = h / h.norm(dim=-1, keepdim=True).clamp_min(1e-6)
        return 10 * self.fc(h.flatten(1))
model = Net()
opt = torch.optim.Adam(model.parameters(), lr=0.01)
loader = DataLoader(TensorDataset(X, y), batch_size=32, shuffle=True)
for epoch in range(5):
    for xb, yb in loader:
        opt.zero_grad()
        loss = F.cross_entropy(model(xb), yb)
        loss.backward()
        opt.step()
print("loss", loss.item())
