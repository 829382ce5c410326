import numpy as np
import torch
import torch.nn.functional as F
from torch import nn

torch.manual_seed(0)
np.random.seed(0)
stamps = torch.tensor(1_700_000_000 + np.random.randint(0, 300, 200))
y = (stamps > 1_700_000_150).float().unsqueeze(1)
X = ((stamps - stamps.mean()) / stamps.std()).unsqueeze(1)
model = nn.Linear(1, 1)
opt = torch.optim.Adam(model.parameters(), lr=0.2)
for step in range(80):
    loss = F.binary_cross_entropy_with_logits(model(X), y)
    opt.zero_grad()
    loss.backward()
    opt.step()
print(loss.item(), len(X.unique()))
