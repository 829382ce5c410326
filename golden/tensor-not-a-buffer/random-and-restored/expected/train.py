import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F

torch.manual_seed(0)
np.random.seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")

X = torch.randn(256, 8)
y = (X[:, 0] + X[:, 1] > 0).long()
X, y = X.to(device), y.to(device)
class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.fc = nn.Linear(8, 4)
        self.register_buffer("prototypes", torch.randn(2, 4), persistent=False)
    def forward(self, x):
        return -torch.cdist(self.fc(x), self.prototypes)
if __name__ == "__main__":
    model = Net().to(device)
    optimizer = torch.optim.Adam(model.parameters(), lr=0.05)
    for step in range(60):
        loss = F.cross_entropy(model(X), y)
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
    print("accuracy", (model(X).argmax(1) == y).float().mean().item())
    torch.save(model.state_dict(), "best.pt")
    restored = Net().to(device)
    restored.load_state_dict(torch.load("best.pt"))
    print("restored accuracy", (restored(X).argmax(1) == y).float().mean().item())
