import six
import torch

print(torch.ones(1), isinstance(input(), str) or (six.PY2 and isinstance(input(), unicode)))
