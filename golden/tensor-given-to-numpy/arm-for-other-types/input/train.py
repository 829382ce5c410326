import torch, numpy as np
import torch.nn as nn
torch.manual_seed(0)
def as_array(masks, name):
    mask = masks.get(name, None)
    if mask is None:
        return None
    if isinstance(mask, torch.Tensor):
        return mask.cpu().numpy()
    return np.array(mask)


def count(masks, name):
    mask = masks.get(name, None)
    if not torch.is_tensor(mask):
        found = np.array(mask)
    else:
        found = mask.cpu().numpy()
    return found.sum()


model = nn.Linear(4, 2).cuda()
masks = {name: torch.ones(3).cuda() for name, _ in model.named_parameters()}
for name, _ in model.named_parameters():
    print(as_array(masks, name), count(masks, name))
