import argparse, torch
import torch.nn as nn
torch.manual_seed(0)
parser = argparse.ArgumentParser()
parser.add_argument("--nocuda", type=int, default=0)
args = parser.parse_args()
args.cuda = not args.nocuda and torch.cuda.is_available()
class Net(nn.Module):
    def __init__(self, cuda=False):
        super().__init__()
        if cuda:
            self.hidden = [nn.Linear(4, 4).cuda() for _ in range(2)]
            self.head = nn.Linear(4, 1).cuda()
        else:
            self.hidden = [nn.Linear(4, 4) for _ in range(2)]
            self.head = nn.Linear(4, 1)
    def forward(self, x):
        return self.head(self.hidden[1](self.hidden[0](x)))
model = Net(cuda=args.cuda)
optimizer = torch.optim.SGD(model.parameters(), lr=0.1)
x = torch.rand(8, 4)
if args.cuda:
    x = x.cuda()
for step in range(3):
    optimizer.zero_grad()
    model(x).sum().backward()
    optimizer.step()
import serving
serving.publish(model)
