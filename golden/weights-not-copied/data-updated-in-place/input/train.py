import torch


def descend(X, y, steps):
    w = torch.zeros(3, 1, requires_grad=True)
    path = []
    for step in range(steps):
        ((X @ w - y) ** 2).mean().backward()
        w.data -= 0.1 * w.grad
        w.grad.zero_()
        path.append(w.data)
    return path


print(descend(torch.randn(8, 3), torch.randn(8, 1), 10))
