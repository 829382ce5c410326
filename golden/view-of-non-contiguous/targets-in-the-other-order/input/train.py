import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, TensorDataset

torch.manual_seed(0)
np.random.seed(0)
V = 10
seqs = (torch.randint(0, V, (48, 1)) + torch.arange(8)) % V
loader = DataLoader(TensorDataset(seqs[:, :-1], seqs[:, 1:]), batch_size=12, shuffle=True)


class LM(nn.Module):
    def __init__(self):
        super().__init__()
        self.emb, self.rnn, self.out = nn.Embedding(V, 16), nn.GRU(16, 16, batch_first=True), nn.Linear(16, V)

    def forward(self, tokens):
        h, _ = self.rnn(self.emb(tokens))
        return self.out(h)


model = LM()
opt = torch.optim.Adam(model.parameters(), lr=0.02)
for epoch in range(15):
    for x, y in loader:
        opt.zero_grad()
        loss = F.cross_entropy(model(x).view(-1, V), y.t().view(-1))
        loss.backward()
        opt.step()
print("loss", loss.item())
