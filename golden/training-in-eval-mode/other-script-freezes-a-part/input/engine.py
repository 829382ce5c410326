import torch
def fit(model, optimizer, scheduler, rows, labels):
    for _ in range(5):
        optimizer.zero_grad()
        loss = torch.nn.functional.cross_entropy(model(rows), labels)
        loss.backward()
        optimizer.step()
def score(model, rows, labels):
    model.eval()
    total = 0
    for x, y in zip(rows.split(4), labels.split(4)):
        total += torch.nn.functional.cross_entropy(model(x), y).item()
    return total
