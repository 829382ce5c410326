import io

import torch

OLD = False
try:
    FILES = (file, io.IOBase)
    OLD = True
except NameError:
    FILES = (io.IOBase,)

TEXTS = (str,)
if OLD:
    TEXTS = (str, unicode)
print(torch.ones(1), FILES, TEXTS)
