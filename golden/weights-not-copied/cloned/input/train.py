import torch

X = torch.randn(64, 3)
y = X.sum(1, keepdim=True)
w = torch.zeros(3, 1, requires_grad=True)
optimizer = torch.optim.SGD([w], lr=0.1)
history = []
for step in range(20):
    optimizer.zero_grad()
    loss = ((X @ w - y) ** 2).mean()
    loss.backward()
    optimizer.step()
    history.append(w.detach().clone())
print(history[0], history[-1])
