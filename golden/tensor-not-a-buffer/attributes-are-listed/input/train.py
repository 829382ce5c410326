import numpy as np
import torch
import torch.nn.functional as F
from torch import nn

torch.manual_seed(0)
np.random.seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
X = torch.randn(96, 6)
y = (X[:, 0] > 0).long()


class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.fc = nn.Linear(6, 2)
        self.scale = torch.ones(6) * 0.5

    def forward(self, x):
        return self.fc(x * self.scale)


model = Net().to(device)
opt = torch.optim.SGD(model.parameters(), lr=0.1)
for step in range(20):
    loss = F.cross_entropy(model(X.to(device)), y.to(device))
    opt.zero_grad()
    loss.backward()
    opt.step()
extras = {k: v for k, v in vars(model).items() if torch.is_tensor(v)}
torch.save({"weights": model.state_dict(), "extras": extras}, "model.pt")
print(sorted(extras))
