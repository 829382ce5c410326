import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, TensorDataset

torch.manual_seed(0)
np.random.seed(0)
X = torch.randn(240, 8)
y = X[:, :3].argmax(1)

class Attn(nn.Module):
    def __init__(self):
        super().__init__()
        self.body = nn.Linear(8, 16)
        self.head = nn.Linear(16, 3)

    def forward(self, x):
        h = F.relu(self.body(x))
        return F.softmax(self.head(h), dim=1), h

model = Attn()
loader = DataLoader(TensorDataset(X, y), batch_size=32, shuffle=True)
opt = torch.optim.Adam(model.parameters(), lr=0.02)
for epoch in range(15):
    for xb, yb in loader:
        opt.zero_grad()
        loss = F.cross_entropy(model(xb), yb)
        loss.backward()
        opt.step()
with torch.no_grad():
    probs, _ = model(X)
    print("acc", (probs.argmax(1) == y).float().mean().item())
