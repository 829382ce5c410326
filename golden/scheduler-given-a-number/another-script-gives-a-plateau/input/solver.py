import torch


def fit(model, optimizer, scheduler):
    for epoch in range(20):
        optimizer.zero_grad()
        loss = model(torch.randn(8, 4)).square().mean()
        loss.backward()
        optimizer.step()
        scheduler.step(loss.item())
