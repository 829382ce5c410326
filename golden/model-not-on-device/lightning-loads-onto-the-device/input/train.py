import torch
import torch.nn as nn
torch.manual_seed(0)
import lightning as L
class Net(L.LightningModule):
    def __init__(self):
        super().__init__()
        self.fc = nn.Linear(4, 2)
    def forward(self, x):
        return self.fc(x)
device = torch.device("cuda")
model = Net.load_from_checkpoint("last.ckpt", map_location=device)
print(model(torch.rand(8, 4, device=device)))
