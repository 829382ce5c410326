import torch
def step(model, optimizer, rows, labels):
    loss = torch.nn.functional.cross_entropy(model(rows), labels)
    loss.backward()
    optimizer.step()
