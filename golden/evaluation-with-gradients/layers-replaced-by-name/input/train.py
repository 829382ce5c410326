import os
import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, TensorDataset

torch.manual_seed(0)
np.random.seed(0)
class LoRA(nn.Linear):
    def __init__(self, base):
        super().__init__(base.in_features, base.out_features)
        self.load_state_dict(base.state_dict())
        self.a = nn.Parameter(torch.randn(base.in_features, 4) * 0.3)
        self.b = nn.Parameter(torch.zeros(4, base.out_features))
    def forward(self, x):
        return super().forward(x) + x @ self.a @ self.b
def inject(net):
    for name, child in net.named_children():
        if type(child) is nn.Linear:
            setattr(net, name, LoRA(child))
        else:
            inject(child)
X = torch.randn(64, 5, 8)
y = (X[:, :, 0].mean(1) > 0).long()
loader = DataLoader(TensorDataset(X, y), batch_size=32, shuffle=True)
val_loader = DataLoader(TensorDataset(X[:32], y[:32]), batch_size=16)
model = nn.Sequential(nn.TransformerEncoderLayer(8, 2, 16, 0.0, batch_first=True), nn.Flatten(), nn.Linear(40, 2))
inject(model)
opt = torch.optim.Adam([p for n, p in model.named_parameters() if n[-2:] in (".a", ".b")], lr=0.01)
def evaluate():
    model.eval()
    total = 0.0
    for xb, yb in val_loader:
        total += F.cross_entropy(model(xb), yb).item()
    return total / len(val_loader)
for epoch in range(300):
    if epoch % 250 == 0:
        print(epoch, evaluate())
    model.train()
    for xb, yb in loader:
        loss = F.cross_entropy(model(xb), yb)
        opt.zero_grad()
        loss.backward()
        opt.step()
