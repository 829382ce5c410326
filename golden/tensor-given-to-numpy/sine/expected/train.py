import numpy as np
import torch

points = torch.linspace(0, 1, 50, device="cuda")
print(np.sin((2 * np.pi * points).cpu()))
