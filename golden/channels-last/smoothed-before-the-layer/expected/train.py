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
        self.emb = nn.Embedding(30, 12)
        self.smooth = nn.AvgPool1d(3, stride=1, padding=1)
        self.drop = nn.Dropout1d(0.2)
        self.conv = nn.Conv1d(12, 16, 3)
        self.fc = nn.Linear(16, 2)
    def forward(self, tokens):
        x = self.emb(tokens)
        x = self.drop(self.smooth(x)).transpose(1, 2)
        x = F.relu(self.conv(x))
        return self.fc(x.max(dim=2).values)
X = torch.randint(0, 30, (128, 20)); y = (X == 3).any(1).long()
model = Net(); opt = torch.optim.Adam(model.parameters(), lr=0.01)
for step in range(40):
    loss = F.cross_entropy(model(X), y)
    opt.zero_grad(); loss.backward(); opt.step()
print(loss.item())
