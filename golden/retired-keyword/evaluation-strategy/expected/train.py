import torch
from torch import nn
from transformers import TrainingArguments

settings = TrainingArguments("out", eval_strategy="no", report_to=[])
model = nn.Linear(3, 2)
print(model(torch.rand(4, 3)))
