import torch

X = torch.randn(64, 3)
w = torch.zeros(3, 1, requires_grad=True)
optimizer = torch.optim.SGD([w], lr=0.1)
for step in range(20):
    optimizer.zero_grad()
    fixed = w.detach()
    slope = (w - fixed).sum()
    (slope + (X @ w - 1).pow(2).mean()).backward()
    optimizer.step()
