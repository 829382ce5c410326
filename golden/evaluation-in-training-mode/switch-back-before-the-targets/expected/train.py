import torch
import torch.nn.functional as F
from torch import nn
from torch.utils.data import DataLoader, TensorDataset

model = nn.Sequential(nn.Linear(4, 16), nn.Dropout(0.5), nn.Linear(16, 2))
optimizer = torch.optim.SGD(model.parameters(), lr=0.1)
batches = DataLoader(TensorDataset(torch.randn(64, 4), torch.randint(0, 2, (64,))), batch_size=8)
held_out = DataLoader(TensorDataset(torch.randn(32, 4), torch.randint(0, 2, (32,))), batch_size=8)
unlabelled = torch.randn(8, 4)
for epoch in range(3):
    model.train()
    with torch.no_grad():
        noisy = model(unlabelled)
    for x, y in batches:
        optimizer.zero_grad()
        (F.cross_entropy(model(x), y) + F.mse_loss(model(unlabelled), noisy)).backward()
        optimizer.step()
    correct = 0
    model.eval()
    with torch.no_grad():
        for x, y in held_out:
            correct += (model(x).argmax(1) == y).sum().item()
    print(correct)
