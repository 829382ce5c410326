import torch
from torch import nn

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
layer = nn.TransformerEncoderLayer(8, 2, device=device)
encoder = nn.TransformerEncoder(layer, num_layers=2)
print(encoder(torch.randn(4, 3, 8, device=device)))
