import torch

rows = torch.rand(2, 4)
print(torch.LongTensor([1, 2], device=rows.device), torch.Tensor(3, device="cpu"))
print(torch.tensor([1.0, 2.0], device="cuda"), torch.cuda.FloatTensor(3, device="cuda"))
