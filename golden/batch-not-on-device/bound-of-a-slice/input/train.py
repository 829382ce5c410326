import torch
import torch.nn as nn
from torch.utils.data import DataLoader, TensorDataset
torch.manual_seed(0)
model = nn.Linear(4, 1).cuda()
for x, waves in DataLoader(TensorDataset(torch.rand(8, 4), torch.rand(8, 64)), batch_size=4):
    lengths = model(x.cuda()).long()
    print(waves[:, : lengths.view(-1)[:1] * 4])
