import torch
from torch_geometric.data import Data
device = torch.device("cuda")
data = Data()
data.y = torch.tensor([1.0, 2.0])
data = data.to(device)
model = torch.nn.Linear(2, 2).to(device)
with torch.no_grad():
    print(model(data.y))
