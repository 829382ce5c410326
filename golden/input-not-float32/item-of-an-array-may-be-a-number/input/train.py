import torch, numpy as np
import torch.nn as nn
torch.manual_seed(0)
def rays(camera):
    columns = torch.linspace(0, 7, 8).repeat(4, 1)
    return (columns - camera[0][2]) / camera[0][0]


camera = np.loadtxt("camera.txt")
print(nn.Linear(8, 2)(rays(camera)))
