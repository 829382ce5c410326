import torch
import torch.nn as nn
from torch.utils.data import DataLoader, TensorDataset
torch.manual_seed(0)
rows = torch.randn(80, 4)
model = nn.Linear(4, 2)
loader = DataLoader(TensorDataset(rows), batch_size=32)
scores, classes = torch.zeros(80, 2), torch.zeros(80)
with torch.no_grad():
    for number, (inputs,) in enumerate(loader):
        start = number * inputs.size(0)
        scores[start : start + len(inputs), :] = model(inputs)
        count = inputs.shape[0]
        classes[count * number : count * (number + 1)] = model(inputs).argmax(1)
