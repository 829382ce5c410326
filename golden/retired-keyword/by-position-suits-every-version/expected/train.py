import torch, numpy as np
torch.manual_seed(0)
frame = np.reshape(np.arange(6), (1, 6))
rows = np.reshape(frame, shape=-1, order="F")
rest = np.reshape(a=frame, shape=-1)
