import torch

digits = torch.randint(0, 10, (60,))
digits = digits[(digits == 1) | (digits == 2)]
digits -= 1
scores = torch.nn.Linear(3, 2)(torch.rand(len(digits), 3))
torch.nn.functional.cross_entropy(scores, digits).backward()
