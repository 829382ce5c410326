import torch

X = torch.randn(64, 3)
y = X.sum(1, keepdim=True)
w = torch.zeros(3, 1, requires_grad=True)
optimizer = torch.optim.SGD([w], lr=0.1)
found = []
for step in range(200):
    optimizer.zero_grad()
    loss = ((X @ w - y) ** 2).mean()
    loss.backward()
    optimizer.step()
    if loss.item() < 1e-3:
        result = w.detach()
        found.append(w.detach())
        break
print(result, found)
