import sys

import torch

model = torch.nn.Linear(4, 2)
if sys.argv[1:]:
    model = torch.load(sys.argv[1])["weights"]
    model.eval()
torch.save({"weights": model.state_dict()}, "last.pt")
