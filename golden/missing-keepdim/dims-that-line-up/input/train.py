import torch
import torch.nn as nn
from torch.utils.data import DataLoader, TensorDataset
torch.manual_seed(0)
model = nn.Linear(8, 4)
for (x,) in DataLoader(TensorDataset(torch.rand(64, 8)), batch_size=16):
    z = model(x)
    similarity = (z @ z.t()).exp()
    print(similarity / similarity.sum(1), z / z.sum(0), z / z.sum(1, keepdim=True), z / z.sum(1)[:, None])
    first = z[:1]
    print(first / first.sum(1), (z.t() / z.sum(1)).t())
