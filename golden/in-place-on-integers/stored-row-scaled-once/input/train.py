import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, TensorDataset, Dataset

torch.manual_seed(0)
np.random.seed(0)
class Signals(Dataset):
    def __init__(self):
        self.rows = torch.randint(0, 256, (128, 6))
        self.y = (self.rows[:, 0] > 128).long()
        self.ready = set()
    def __len__(self):
        return len(self.rows)
    def __getitem__(self, i):
        row = self.rows[i]
        if i not in self.ready:
            row /= 255.0
            self.ready.add(i)
        return row.float(), self.y[i]
model = nn.Linear(6, 2); opt = torch.optim.SGD(model.parameters(), 0.5)
loader = DataLoader(Signals(), batch_size=32)
for epoch in range(6):
    for x, y in loader:
        opt.zero_grad(); loss = F.cross_entropy(model(x), y); loss.backward(); opt.step()
print(loss.item(), x.max().item())
