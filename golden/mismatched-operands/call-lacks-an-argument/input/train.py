import torch
import torch.nn as nn
torch.manual_seed(0)
class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.head = nn.Conv1d(6, 2, 1)

    def forward(self, points, normals, label):
        return self.head(torch.cat([points, normals], dim=1))


print(Net()(torch.rand(2, 3, 64), torch.rand(2, 16)))
