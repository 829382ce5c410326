import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, TensorDataset, Dataset

torch.manual_seed(0)
np.random.seed(0)
def build():
    return nn.Sequential(nn.Linear(4, 8), nn.ReLU(), nn.Linear(8, 4))
X = torch.randn(128, 4); y = X[:, :1] * 2
body, head = build(), nn.Linear(4, 1)
opt = torch.optim.Adam([*body.parameters(), *head.parameters()], 0.03)
for step in range(80):
    opt.zero_grad(); loss = F.mse_loss(head(body(X)), y); loss.backward(); opt.step()
torch.save({'model': body.state_dict(), 'step': step}, 'body.pt')
torch.save(head.state_dict(), 'head.pt')
body, head = build(), nn.Linear(4, 1)
body.load_state_dict(torch.load('body.pt')['model'])
head.state_dict().update(torch.load('head.pt'))
with torch.no_grad():
    print(F.mse_loss(head(body(X)), y).item())
