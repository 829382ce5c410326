import torch
import torch.nn as nn
from torch.utils.data import DataLoader, TensorDataset

loader = DataLoader(TensorDataset(torch.rand(64, 4), torch.randint(2, (64,))), batch_size=16)


def robust_accuracy(model):
    import adversary

    denoiser = nn.Linear(4, 4).eval()
    model.eval()
    attack, wrapped = adversary.prepare(model)
    correct = 0
    for x, y in loader:
        attacked = attack(wrapped, x, y)
        with torch.no_grad():
            cleaned = denoiser(attacked)
        correct += (cleaned.argmax(1) == y).sum().item()
    return correct
