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
opt_body = torch.optim.SGD(body.parameters(), lr=0.01)
opt_head = torch.optim.SGD(head.parameters(), lr=0.1)
scaler = torch.amp.GradScaler("cuda", growth_interval=2)

def apply(opt, module):
    scaler.unscale_(opt)
    nn.utils.clip_grad_norm_(module.parameters(), 5.0)
    scaler.step(opt)
    opt.zero_grad()

for step in range(8):
    with torch.autocast("cuda"):
        loss = F.cross_entropy(head(body(X).relu()), y)
    scaler.scale(loss).backward()
    apply(opt_body, body)
    apply(opt_head, head)
print(loss.item())
