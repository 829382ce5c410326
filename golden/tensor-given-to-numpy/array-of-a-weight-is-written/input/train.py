import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F

torch.manual_seed(0)
np.random.seed(0)
def to_picture(a):
    a -= a.min()
    a /= a.max()
    return (a * 255).astype("uint8")

X = torch.randn(192, 8)
y = (X[:, 0] > 0).long() + (X[:, 1] > 0).long()
model = nn.Linear(8, 3)
opt = torch.optim.Adam(model.parameters(), lr=0.01)
for epoch in range(100):
    loss = F.cross_entropy(model(X), y)
    opt.zero_grad()
    loss.backward()
    opt.step()
pictures = [to_picture(p.numpy()) for p in model.parameters()]
np.savez("pictures.npz", *pictures)
torch.save(model.state_dict(), "model.pt")
print(model.weight.min().item(), model.weight.max().item())
