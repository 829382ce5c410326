import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, TensorDataset

torch.manual_seed(0)
np.random.seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")

X = torch.randn(256, 8)
y = (X[:, 0] + X[:, 1] > 0).long()
Xt = torch.randn(256, 8) + torch.tensor([0, 0, 3., 3, 0, 0, 0, 0])
class Reverse(torch.autograd.Function):
    @staticmethod
    def forward(ctx, x):
        return x.clone()
    @staticmethod
    def backward(ctx, g):
        return -g
enc, clf, dom = nn.Linear(8, 8).to(device), nn.Linear(8, 2).to(device), nn.Linear(8, 2).to(device)
opt = torch.optim.SGD([*enc.parameters(), *clf.parameters()], lr=0.05)
opt_d = torch.optim.SGD(dom.parameters(), lr=0.05)
loader = DataLoader(TensorDataset(X, y, Xt), batch_size=32, shuffle=True)
d = torch.cat([torch.zeros(32), torch.ones(32)]).long().to(device)
for epoch in range(30):
    for xb, yb, xt in loader:
        opt_d.zero_grad()
        loss_d = F.cross_entropy(dom(Reverse.apply(enc(torch.cat([xb, xt])))), d)
        loss_d.backward()
        opt_d.step()
        loss = F.cross_entropy(clf(enc(xb)), yb)
        loss.backward()
        opt.step()
print("class", loss.item(), "domain", loss_d.item())
