import argparse

import torch
from earlier_run import write_bundle

parser = argparse.ArgumentParser()
parser.add_argument("--init", default="last.pt")
args = parser.parse_args()
model = torch.nn.Linear(4, 2)
write_bundle(model)
model.load_state_dict(torch.load(args.init))
print(model(torch.rand(8, 4)))
torch.save(model.state_dict(), "release.pt")
