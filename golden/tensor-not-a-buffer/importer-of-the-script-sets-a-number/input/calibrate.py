import torch
from train import Net
net = Net()
net.load_state_dict(torch.load("net.pt", map_location="cpu"))
X = torch.randn(100, 8)
for t in (0.5, 1.0, 2.0):
    net.temperature = t
    with torch.no_grad():
        print(t, torch.nn.functional.cross_entropy(net(X), X[:, :3].argmax(1)).item())
