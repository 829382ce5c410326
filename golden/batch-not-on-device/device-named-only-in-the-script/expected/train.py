import torch
from torch import nn


def noisy_scores(model, count):
    return model(torch.randn(count, 4).to(next(model.parameters()).device))


if __name__ == "__main__":
    device = "cuda" if torch.cuda.is_available() else "cpu"
    noisy_scores(nn.Linear(4, 1).to(device), 8).sum().backward()
