import torch, numpy as np
import torch.nn.functional as F
torch.manual_seed(0)
def fit(model, rows, labels):
    optimizer = torch.optim.Adam(model.parameters())
    for inputs, targets in zip(np.split(rows, 4), np.split(labels, 4)):
        optimizer.zero_grad()
        F.cross_entropy(model(inputs), targets).backward()
        optimizer.step()
