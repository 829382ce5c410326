import torch

X = torch.randn(64, 3)
y = X.sum(1, keepdim=True)
w = torch.zeros(3, 1, requires_grad=True)
best, best_w = 1e9, None
for step in range(20):
    loss = ((X @ w - y) ** 2).mean()
    if loss.item() < best:
        best, best_w = loss.item(), w.detach().clone()
    loss.backward()
    with torch.no_grad():
        w -= 0.1 * w.grad
    w.grad.zero_()
print(best_w)
