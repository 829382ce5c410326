import torch
import torch.nn.functional as F
from torch.utils.data import DataLoader, TensorDataset

rows, labels, known = torch.rand(16, 3), torch.randint(4, (16,)), torch.tensor([1.0, 0.0] * 8)
model = torch.nn.Linear(3, 4)
optimizer = torch.optim.SGD(model.parameters(), lr=0.1)
for batch, targets, mask in DataLoader(TensorDataset(rows, labels, known), batch_size=4):
    loss = F.cross_entropy(model(batch), targets, reduction="none")[mask].mean()
    optimizer.zero_grad()
    loss.backward()
    optimizer.step()
