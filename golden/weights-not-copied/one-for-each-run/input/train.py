import torch

X = torch.randn(64, 3)
y = X.sum(1, keepdim=True)
results = []
for rate in (0.1, 0.01):
    model = torch.nn.Linear(3, 1)
    optimizer = torch.optim.SGD(model.parameters(), lr=rate)
    for step in range(20):
        optimizer.zero_grad()
        torch.nn.functional.mse_loss(model(X), y).backward()
        optimizer.step()
    results.append(model.weight.data)
print(results)
