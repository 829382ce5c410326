import copy
import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, TensorDataset

torch.manual_seed(0)
np.random.seed(0)
X = torch.randn(256, 8)
Y = X @ torch.randn(8, 8)
def tower():
    return nn.Sequential(nn.Linear(8, 32), nn.ReLU(), nn.Linear(32, 8))
query_encoder, doc_encoder = tower(), tower()
opt = torch.optim.Adam([*query_encoder.parameters(), *doc_encoder.parameters()], 0.01)
for step in range(40):
    loss = F.cross_entropy(query_encoder(X) @ doc_encoder(Y).t(), torch.arange(256))
    opt.zero_grad()
    loss.backward()
    opt.step()
torch.save({"query_encoder": query_encoder.state_dict(), "step": step}, "towers.pt")
indexer = tower()
indexer.load_state_dict(torch.load("towers.pt")["doc_encoder"])
with torch.no_grad():
    print("recall@1", ((query_encoder(X) @ indexer(Y).t()).argmax(1) == torch.arange(256)).float().mean().item())
