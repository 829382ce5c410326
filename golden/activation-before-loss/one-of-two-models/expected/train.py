import argparse, torch
import torch.nn as nn, torch.nn.functional as F
torch.manual_seed(0)
class Wide(nn.Module):
    def __init__(self):
        super().__init__()
        self.head = nn.Linear(4, 3)

    def forward(self, x):
        output = self.head(x)
        return output


class Deep(nn.Module):
    def __init__(self):
        super().__init__()
        self.body, self.head = nn.Linear(4, 4), nn.Linear(4, 3)

    def forward(self, x):
        output = self.head(self.body(x).relu())
        return output


parser = argparse.ArgumentParser()
parser.add_argument("--model", default="wide")
args = parser.parse_args()
model = Wide() if args.model == "wide" else Deep()
optimizer = torch.optim.Adam(model.parameters())
for step in range(20):
    optimizer.zero_grad()
    F.cross_entropy(model(torch.rand(8, 4)), torch.randint(3, (8,))).backward()
    optimizer.step()
