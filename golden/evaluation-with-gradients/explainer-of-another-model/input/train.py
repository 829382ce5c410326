import torch
from shap import DeepExplainer
from torch import nn
from torch.utils.data import DataLoader, TensorDataset

policy, judge = nn.Linear(4, 2), nn.Linear(4, 2).eval()
explainer = DeepExplainer(policy, torch.rand(8, 4))
hits = 0
for rows, labels in DataLoader(TensorDataset(torch.rand(32, 4), torch.randint(0, 2, (32,))), batch_size=8):
    print(explainer.shap_values(rows))
    hits += (judge(rows).argmax(1) == labels).sum().item()
