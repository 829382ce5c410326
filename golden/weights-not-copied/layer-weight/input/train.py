import torch

X = torch.randn(64, 3)
y = X.sum(1, keepdim=True)
model = torch.nn.Linear(3, 1)
optimizer = torch.optim.SGD(model.parameters(), lr=0.1)
history = []
for step in range(20):
    optimizer.zero_grad()
    torch.nn.functional.mse_loss(model(X), y).backward()
    optimizer.step()
    history.append(model.weight.data)
print(torch.stack(history).std(0))
