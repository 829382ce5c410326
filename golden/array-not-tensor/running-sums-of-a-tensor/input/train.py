import torch, numpy as np
torch.manual_seed(0)
alphas = torch.linspace(0.9, 0.5, 10, dtype=torch.float64)
log_sums = np.cumsum(np.log(alphas))
roots = np.sqrt(np.cumprod(alphas, axis=0))
print(log_sums.float(), roots.float(), log_sums.abs().sum().item())
