import torch, numpy as np
import torch.nn as nn, torch.nn.functional as F
from torch.utils.data import DataLoader, Dataset
torch.manual_seed(0)
class D(Dataset):
    def __init__(self, transform):
        self.x = np.random.rand(32, 4) * 1000; self.y = np.random.randint(2, size=32); self.transform = transform
    def __len__(self): return 32
    def __getitem__(self, i):
        x = self.x[i]
        if self.transform:
            self.transform(x)
        return x, self.y[i]
def scale(x):
    return torch.tensor(x / 1000, dtype=torch.float32)
model = nn.Linear(4, 2)
opt = torch.optim.SGD(model.parameters(), lr=0.01)
for x, y in DataLoader(D(scale), batch_size=4):
    opt.zero_grad()
    F.cross_entropy(model(x), y).backward()
    opt.step()
