import torch
torch.manual_seed(0)
def train(model, loader):
    optimizer = torch.optim.Adam(model.parameters())
    loss = 0
    for batch in loader:
        # Your code here.
        loss.backward()
        optimizer.step()
