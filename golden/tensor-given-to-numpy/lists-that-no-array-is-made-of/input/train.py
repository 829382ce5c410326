import torch, numpy as np
import torch.nn as nn
torch.manual_seed(0)
import pandas as pd
model = nn.Linear(4, 2).cuda()
lengths = torch.tensor([3, 2]).cuda()
names, losses = [], []
for number, length in enumerate(lengths):
    names.extend([number] * length)
    losses.append(model(torch.rand(8, 4).cuda()).mean())
print(np.array(names), pd.DataFrame({"loss": losses}), pd.Series(losses))
