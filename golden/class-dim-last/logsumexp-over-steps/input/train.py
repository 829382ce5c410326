import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, Dataset, TensorDataset

torch.manual_seed(0)
np.random.seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")

tokens = torch.randint(0, 20, (32, 12))
tags = tokens % 5
model = nn.Sequential(nn.Embedding(20, 16), nn.Linear(16, 5))
opt = torch.optim.Adam(model.parameters(), lr=0.05)
for step in range(30):
    logits = model(tokens)
    logits = logits - logits.logsumexp(1, keepdim=True)
    loss = F.nll_loss(logits, tags)
    opt.zero_grad()
    loss.backward()
    opt.step()
print(loss.item(), (model(tokens).argmax(-1) == tags).float().mean().item())
