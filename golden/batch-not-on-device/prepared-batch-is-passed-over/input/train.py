import torch
import torch.nn as nn, torch.nn.functional as F
from torch.utils.data import DataLoader, TensorDataset
torch.manual_seed(0)
loader = DataLoader(TensorDataset(torch.rand(32, 4) * 255, torch.randint(2, (32,))), batch_size=4)
model = nn.Linear(4, 2).cuda()
opt = torch.optim.SGD(model.parameters(), lr=0.01)
for x, y in loader:
    inputs = x.cuda() / 255
    opt.zero_grad()
    F.cross_entropy(model(x), y.cuda()).backward()
    opt.step()
