import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F

torch.manual_seed(0)
np.random.seed(0)
lengths = torch.randint(2, 6, (128,))
X = torch.randint(1, 10, (128, 40)) * (torch.arange(40) < lengths[:, None])
y = (X[:, 0] > 4).long()
class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.emb = nn.Embedding(10, 8, padding_idx=0)
        self.rnn = nn.LSTM(8, 8, batch_first=True)
        self.fc = nn.Linear(8, 2)
    def forward(self, x, lengths):
        e = self.emb(x)
        packed = nn.utils.rnn.pack_padded_sequence(e, lengths, batch_first=True, enforce_sorted=False)
        _, h = self.rnn(e)
        return self.fc(h.squeeze(0))
model = Net()
opt = torch.optim.Adam(model.parameters(), lr=0.01)
for step in range(40):
    loss = F.cross_entropy(model(X, lengths), y)
    opt.zero_grad()
    loss.backward()
    opt.step()
print(loss.item())
