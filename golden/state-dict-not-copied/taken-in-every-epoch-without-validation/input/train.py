import torch
import torch.nn as nn, torch.nn.functional as F
torch.manual_seed(0)
def fit(model, loader, held_out):
    optimizer = torch.optim.SGD(model.parameters(), lr=0.1)
    for epoch in range(5):
        for x, y in loader:
            optimizer.zero_grad()
            F.mse_loss(model(x), y).backward()
            optimizer.step()
        if len(held_out) > 0:
            print("no score yet")
        else:
            last = model.state_dict()
    model.load_state_dict(last)
import data
fit(nn.Linear(4, 1), data.training(), data.held_out())
