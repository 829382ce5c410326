import torch
import torch.nn as nn
import torch.nn.functional as F

encoder, classifier, regressor = nn.Linear(4, 8), nn.Linear(8, 2), nn.Linear(8, 1)
opt_e = torch.optim.SGD(encoder.parameters(), lr=0.1)
opt_c = torch.optim.SGD(classifier.parameters(), lr=0.1)
opt_r = torch.optim.SGD(regressor.parameters(), lr=0.1)
x, labels, values = torch.randn(32, 4), torch.randint(2, (32,)), torch.randn(32, 1)
for step in range(20):
    opt_e.zero_grad()
    opt_c.zero_grad()
    opt_r.zero_grad()
    F.cross_entropy(classifier(encoder(x)), labels).backward()
    opt_c.step()
    F.mse_loss(regressor(encoder(x)), values).backward()
    opt_r.step()
    opt_e.step()
