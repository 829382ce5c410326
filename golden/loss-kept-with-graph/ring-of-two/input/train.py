import torch

model = torch.nn.Linear(4, 1)
optimizer = torch.optim.SGD(model.parameters(), lr=0.1)
latest = {}
for step, rows in enumerate(torch.utils.data.DataLoader(torch.rand(64, 4), batch_size=8)):
    loss = model(rows).mean()
    latest[step % 2] = loss
    optimizer.zero_grad()
    loss.backward()
    optimizer.step()
