import numpy as np
import torch
import torch.nn.functional as F
from torch import nn
from torch.utils.data import DataLoader, TensorDataset

torch.manual_seed(0)
np.random.seed(0)
splits = {name: torch.randint(0, 256, (64, 12), dtype=torch.uint8) for name in ("train", "val")}
labels = {name: (x[:, 0] > 127).long() for name, x in splits.items()}
sets = {name: TensorDataset(splits[name], labels[name]) for name in splits}
for name in splits:
    splits[name] /= 255
model = nn.Linear(12, 2)
opt = torch.optim.SGD(model.parameters(), lr=0.5)
loader = DataLoader(sets["train"], batch_size=16)
for epoch in range(10):
    for xb, yb in loader:
        loss = F.cross_entropy(model(xb.float()), yb)
        opt.zero_grad()
        loss.backward()
        opt.step()
print(loss.item(), xb.max().item())
