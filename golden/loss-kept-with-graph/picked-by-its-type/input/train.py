import torch

model = torch.nn.Linear(4, 1)
optimizer = torch.optim.SGD(model.parameters(), lr=0.1)
total = 0
for rows in torch.utils.data.DataLoader(torch.rand(64, 4), batch_size=8):
    loss = model(rows).pow(2).mean()
    optimizer.zero_grad()
    loss.backward()
    optimizer.step()
    total += loss if isinstance(loss, torch.Tensor) else loss
print(total)
