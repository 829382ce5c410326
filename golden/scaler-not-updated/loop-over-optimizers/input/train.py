import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, TensorDataset

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
X = torch.randn(256, 8)
y = (X[:, 0] > 0).long() + (X[:, 1] > 0).long()
X, y = X.to(device), y.to(device)
body, head = nn.Linear(8, 16).to(device), nn.Linear(16, 3).to(device)
opts = [torch.optim.SGD(body.parameters(), lr=0.01), torch.optim.SGD(head.parameters(), lr=0.1)]
scaler = torch.amp.GradScaler("cuda")
for step in range(20):
    with torch.autocast("cuda"):
        loss = F.cross_entropy(head(body(X).relu()), y)
    scaler.scale(loss).backward()
    for opt in opts:
        scaler.step(opt)
        opt.zero_grad()
print(loss.item())
