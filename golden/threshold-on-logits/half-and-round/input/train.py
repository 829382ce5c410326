import torch
import torch.nn as nn
from torch.utils.data import DataLoader, TensorDataset
torch.manual_seed(0)
rows = torch.randn(80, 4)
labels = (rows[:, :1] > 0).float()
model = nn.Sequential(nn.Linear(4, 8), nn.ReLU(), nn.Linear(8, 1))
optimizer = torch.optim.Adam(model.parameters())
criterion = nn.BCEWithLogitsLoss()
for inputs, targets in DataLoader(TensorDataset(rows, labels), batch_size=16, shuffle=True):
    scores = model(inputs)
    optimizer.zero_grad()
    criterion(scores, targets).backward()
    optimizer.step()
    print(((scores > 0.5) == targets).float().mean())

with torch.no_grad():
    print((torch.round(model(rows)) == labels).float().mean())
    print(((model(rows).numpy() >= 0.5) == labels.numpy()).mean())
