import sys

import torch
from torch import nn
from torch.utils.data import DataLoader, TensorDataset

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
loader = DataLoader(TensorDataset(torch.randn(16, 4), torch.randint(2, (16,))), batch_size=8)


def accuracy(model, data):
    correct = 0
    for inputs, labels in data:
        inputs = inputs.to(next(model.parameters()).device)
        labels = labels.to(next(model.parameters()).device)
        correct += model(inputs).argmax(1).eq(labels).sum().item()
    return correct / len(data.dataset)


if __name__ == "__main__":
    model = nn.Linear(4, 2)
    model.to(device)
    print(accuracy(model, loader))
