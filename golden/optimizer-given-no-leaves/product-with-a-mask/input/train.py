import numpy as np
import torch
import torch.nn.functional as F

torch.manual_seed(0)
np.random.seed(0)

X = torch.randn(128, 4)
Y = X @ torch.tensor([1., -2., .5, 0.])
keep = torch.tensor([1., 1., 0., 0.])   # ablation: only the first two features may be used
w = torch.randn(4, requires_grad=True) * keep
optimizer = torch.optim.SGD([w], lr=0.1)
for epoch in range(60):
    loss = F.mse_loss(X @ w, Y)
    optimizer.zero_grad()
    loss.backward()
    optimizer.step()
print(w.detach(), loss.item())
