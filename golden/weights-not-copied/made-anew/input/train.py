import torch

X = torch.randn(64, 3)
y = X.sum(1, keepdim=True)
w = torch.zeros(3, 1, requires_grad=True)
history = []
for step in range(20):
    history.append(w.detach())
    loss = ((X @ w - y) ** 2).mean()
    loss.backward()
    w = (w - 0.1 * w.grad).detach().requires_grad_()
print(history[0], history[-1])
