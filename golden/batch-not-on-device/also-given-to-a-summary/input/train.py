import torch
from pytorch_model_summary import summary

rows = torch.rand(32, 3)
model = torch.nn.Linear(3, 2).cuda()
print(model(rows).shape)
print(summary(model, rows))
