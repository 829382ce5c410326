import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, Dataset, TensorDataset

torch.manual_seed(0)
np.random.seed(0)
X = torch.from_numpy(np.random.randn(128, 6)); y = X[:, :3].argmax(1)
log_labels = F.one_hot(y, 3).float().clamp(min=1e-4).log()
model = nn.Linear(6, 3); opt = torch.optim.Adam(model.parameters(), lr=0.05)
for step in range(50):
    logits = model(X.float())
    ce = F.cross_entropy(logits, y)
    rce = F.cross_entropy(log_labels, logits.softmax(1))
    loss = 0.1 * ce + rce
    opt.zero_grad(); loss.backward(); opt.step()
print(ce.item(), rce.item())
