import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, Dataset, TensorDataset
from torch.nn.utils.rnn import pad_sequence

torch.manual_seed(0)
np.random.seed(0)
class Tagger(nn.Module):
    def __init__(self):
        super().__init__()
        self.emb = nn.Embedding(10, 16)
        self.conv = nn.Conv1d(16, 32, 3, padding=1)
        self.out = nn.Conv1d(32, 2, 1)
    def forward(self, tokens):
        e = self.emb(tokens)
        return self.out(self.conv(e).relu())
sents = [torch.randint(1, 10, (int(n),)) for n in torch.randint(8, 13, (240,))]
data = [(s, (s > F.pad(s, (1, 0))[:-1]).long()) for s in sents]
def collate(batch):
    xs, ys = zip(*batch)
    return pad_sequence(xs), pad_sequence(ys, padding_value=-100)
model = Tagger()
opt = torch.optim.Adam(model.parameters(), 0.02)
loader = DataLoader(data, 24, shuffle=True, collate_fn=collate)
for epoch in range(10):
    for x, y in loader:
        loss = F.cross_entropy(model(x), y)
        opt.zero_grad()
        loss.backward()
        opt.step()
print(loss.item())
