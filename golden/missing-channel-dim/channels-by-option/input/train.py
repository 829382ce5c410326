import argparse

import torch

parser = argparse.ArgumentParser()
parser.add_argument("--data", default="digits.pt")
parser.add_argument("--channels", type=int, default=1)
args = parser.parse_args()
torch.save(torch.rand(16, 8, 8), "digits.pt")
torch.save(torch.rand(16, 3, 8, 8), "patches.pt")
print(torch.nn.Conv2d(args.channels, 4, 3)(torch.load(args.data)).shape)
