import copy
import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, TensorDataset

torch.manual_seed(0)
np.random.seed(0)
import os, tempfile
import torch.distributed as dist
os.environ["GLOO_SOCKET_IFNAME"] = "lo"
rank, world = int(os.environ.get("RANK", 0)), int(os.environ.get("WORLD_SIZE", 1))
dist.init_process_group("gloo", init_method="file://" + os.path.abspath("rendezvous"), rank=rank, world_size=world)
X = torch.randn(256, 8)
y = (X[:, 0] + X[:, 1] > 0).long()
class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.fc = nn.Linear(8, 2)
    def forward(self, x):
        return self.fc(x)
    def loss(self, x, y):
        return F.cross_entropy(self(x), y)
model = nn.parallel.DistributedDataParallel(Net())
opt = torch.optim.SGD(model.parameters(), 0.5)
X, y = X[rank::world], y[rank::world]
for step in range(30):
    loss = model.loss(X, y)
    opt.zero_grad()
    loss.backward()
    opt.step()
print(rank, model.module.fc.weight[0, :4].tolist())
dist.destroy_process_group()
