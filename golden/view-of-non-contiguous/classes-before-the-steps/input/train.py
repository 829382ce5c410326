import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, TensorDataset

torch.manual_seed(0)
np.random.seed(0)

X = torch.randint(0, 20, (256, 10)); y = X % 4
class Tagger(nn.Module):
    def __init__(self):
        super().__init__()
        self.emb = nn.Embedding(20, 16)
        self.rnn = nn.GRU(16, 16)
        self.fc = nn.Linear(16, 4)
    def forward(self, x):
        out, _ = self.rnn(self.emb(x.t()))
        return self.fc(out).permute(1, 2, 0)  # batch, tags, time
model = Tagger()
opt = torch.optim.Adam(model.parameters(), lr=0.02)
loader = DataLoader(TensorDataset(X, y), batch_size=32, shuffle=True)
for epoch in range(6):
    for xb, yb in loader:
        opt.zero_grad()
        loss = F.cross_entropy(model(xb).view(-1, 4), yb.view(-1))
        loss.backward()
        opt.step()
print('last loss', loss.item())
with torch.no_grad():
    print('acc', (model(X).argmax(1) == y).float().mean().item())
