import torch
import torch.nn as nn
import torch.nn.functional as F

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.body = nn.Linear(8, 32)
        self.fc = nn.Linear(32, 3)
    def penalty(self):
        return self.body.weight.abs().sum()
    def forward(self, x):
        return self.fc(self.body(x).relu())
X = torch.randn(256, 8).to(device)
y = X[:, :3].argmax(1)
model = nn.DataParallel(Net()).to(device)
opt = torch.optim.Adam(model.parameters(), 0.01)
for step in range(80):
    loss = F.cross_entropy(model(X), y)
    if hasattr(model.module, "penalty"):
        loss = loss + 0.01 * model.module.penalty()
    opt.zero_grad()
    loss.backward()
    opt.step()
print("L1 norm", model.module.penalty().item())
