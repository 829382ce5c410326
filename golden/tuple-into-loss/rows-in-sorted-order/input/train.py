import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, TensorDataset

torch.manual_seed(0)
np.random.seed(0)

class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.gru = nn.GRU(4, 16, batch_first=True)
        self.fc = nn.Linear(16, 2)
    def forward(self, x, lengths):
        lengths, order = lengths.sort(descending=True)
        packed = nn.utils.rnn.pack_padded_sequence(x[order], lengths, batch_first=True)
        _, h = self.gru(packed)
        return self.fc(h[-1]), order
X = torch.randn(512, 8, 4); L = torch.randint(2, 9, (512,)); y = (X[:, 0, 0] > 0).long()
loader = DataLoader(TensorDataset(X[:384], L[:384], y[:384]), batch_size=64, shuffle=True)
model = Net(); opt = torch.optim.Adam(model.parameters(), 2e-2)
for epoch in range(10):
    for xb, lb, yb in loader:
        scores = model(xb, lb)
        loss = F.cross_entropy(scores, yb)
        opt.zero_grad(); loss.backward(); opt.step()
with torch.no_grad():
    scores, order = model(X[384:], L[384:])
    print("accuracy", (scores.argmax(1) == y[384:][order]).float().mean().item())
