import torch
import torch.nn as nn, torch.nn.functional as F
torch.manual_seed(0)
X=torch.randn(64,4); y=(X[:,0]>0).long()
model=nn.Linear(4,2); opt=torch.optim.SGD(model.parameters(),lr=.1)
for i in range(20):
    scores = model(X)
    loss = F.cross_entropy(scores, y)
    opt.zero_grad(); loss.backward(); opt.step()
