import torch, numpy as np
torch.manual_seed(0)
frame = np.reshape(np.arange(6), newshape = (1, 6))
rows = np.reshape(frame, newshape=-1, order="F")
rest = np.reshape(a=frame, newshape=-1)
