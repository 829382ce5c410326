import torch
torch.manual_seed(0)
try:
    import cPickle
except BaseException:
    import _pickle as cPickle
print(cPickle.dumps(torch.ones(1)))
