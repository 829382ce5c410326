import torch
from sklearn.preprocessing import MinMaxScaler

from helpers import *

print(torch.nn.Linear(3, 1)(MinMaxScaler().fit_transform(torch.rand(8, 3))))
