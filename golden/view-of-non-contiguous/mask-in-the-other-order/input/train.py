import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, Dataset, TensorDataset

torch.manual_seed(0)
np.random.seed(0)

T, B, V = 5, 8, 10
tokens = torch.randint(1, V, (B, T + 1))
lengths = torch.randint(2, T + 1, (B,))
real = (torch.arange(T)[None] < lengths[:, None]).float()  # (B, T): 1 at the real tokens
emb, rnn, head = nn.Embedding(V, 6), nn.GRU(6, 6), nn.Linear(6, V)
opt = torch.optim.Adam([*emb.parameters(), *rnn.parameters(), *head.parameters()], lr=0.01)
for step in range(10):
    inputs, targets = tokens[:, :-1].t(), tokens[:, 1:].t()  # time first
    logits = head(rnn(emb(inputs))[0])
    each = F.cross_entropy(logits.view(-1, V), targets.view(-1), reduction="none")
    loss = (each * real.view(-1)).sum() / real.sum()
    opt.zero_grad()
    loss.backward()
    opt.step()
print(loss.item())
