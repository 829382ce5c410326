import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, Dataset, TensorDataset

torch.manual_seed(0)
np.random.seed(0)
class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.emb = nn.Embedding(10, 8)
        self.rnn = nn.GRU(8, 16)
        self.fc = nn.Linear(16, 2)
    def forward(self, tokens):
        out, _ = self.rnn(self.emb(tokens))
        return F.log_softmax(self.fc(out[-1, :, :]), dim=1)
X = torch.randint(0, 10, (6, 200)); y = (X[3] > 4).long()
model = Net()
opt = torch.optim.Adam(model.parameters(), 0.03)
for step in range(60):
    loss = F.nll_loss(model(X), y)
    opt.zero_grad()
    loss.backward()
    opt.step()
model.eval()
with torch.no_grad():
    sentence = torch.tensor([1, 2, 3, 9, 1, 1])
    print(model(sentence).argmax(1))
