import torch
from torch import nn


def predict(model, rows, wanted):
    device = torch.device("cuda") if wanted == "cuda" else torch.device("cpu")
    return model(rows.to(device))


print(predict(nn.Linear(4, 1), torch.rand(8, 4), torch.device("cuda" if torch.cuda.is_available() else "cpu")))
