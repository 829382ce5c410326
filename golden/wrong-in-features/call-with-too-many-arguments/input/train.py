import torch
import torch.nn as nn
torch.manual_seed(0)
class Net(nn.Module):
    def __init__(self, features, classes):
        super().__init__()
        self.fc = nn.Linear(features, classes)
    def forward(self, x):
        return self.fc(x)
def older_experiment():
    return Net(100, 4, 2)(torch.rand(8, 4))
print(Net(4, 2)(torch.rand(8, 4)))
