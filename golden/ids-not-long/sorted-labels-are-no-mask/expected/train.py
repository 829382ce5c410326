import torch
import torch.nn.functional as F

rows, labels = torch.rand(16, 3), torch.arange(16).div(2, rounding_mode="floor").clamp(max=3).long()
weights = torch.tensor([1.0, 2.0, 3.0, 4.0])
model = torch.nn.Linear(3, 4)
optimizer = torch.optim.SGD(model.parameters(), lr=0.1)
for start in range(0, 16, 4):
    batch, targets = rows[start : start + 4], labels[start : start + 4]
    loss = (F.cross_entropy(model(batch), targets.long(), reduction="none") * weights[targets]).mean()
    optimizer.zero_grad()
    loss.backward()
    optimizer.step()
