import torch
def accuracy(model, rows, labels):
    with torch.no_grad():
        return (model(rows).argmax(1) == labels).float().mean().item()
