import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, Dataset, TensorDataset

torch.manual_seed(0)
np.random.seed(0)
S = torch.randn(64, 4); A = torch.randint(0, 3, (64,)); R = torch.randn(64); S2 = torch.randn(64, 4)
q = nn.Linear(4, 3); target = nn.Linear(4, 3); target.load_state_dict(q.state_dict())
opt = torch.optim.Adam(q.parameters(), lr=0.01)
for step in range(40):
    with torch.no_grad():
        best_next = torch.amax(target(S2))[0]
    loss = F.mse_loss(q(S).gather(1, A[:, None]).squeeze(1), R + 0.9 * best_next)
    opt.zero_grad(); loss.backward(); opt.step()
print(loss.item())
