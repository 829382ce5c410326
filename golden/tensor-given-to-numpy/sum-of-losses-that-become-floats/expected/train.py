import torch
import torch.nn as nn, torch.nn.functional as F
from torch.utils.data import DataLoader, TensorDataset
torch.manual_seed(0)
import matplotlib.pyplot as plt

model = nn.Linear(4, 2).cuda()
optimizer = torch.optim.SGD(model.parameters(), lr=0.1)
loader = DataLoader(TensorDataset(torch.rand(16, 4), torch.randint(2, (16,))), batch_size=4)
history = []
for epoch in range(10):
    losses = []
    for inputs, labels in loader:
        loss = F.cross_entropy(model(inputs.cuda()), labels.cuda())
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
        losses.append(loss.item())
    history.append(float(sum(losses) / 4))
plt.plot(history)
