import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F

torch.manual_seed(0)
np.random.seed(0)
X = torch.randn(256, 6)
y = X[:, :3].argmax(1)
model = nn.Sequential(nn.Linear(6, 16), nn.ReLU(), nn.Linear(16, 3))
opt = torch.optim.SGD(model.parameters(), 0.3)
def adjust_learning_rate(optimizer, epoch):
    """Divide the rate by 10 every 30 epochs"""
    lr = 0.3 * (0.1 ** (epoch / 30))
    for group in optimizer.param_groups:
        group["lr"] = lr
for epoch in xrange(60):
    adjust_learning_rate(opt, epoch)
    loss = F.cross_entropy(model(X), y)
    opt.zero_grad()
    loss.backward()
    opt.step()
print("loss", loss.data[0])
