import torch
import torch.nn as nn

features, labels = torch.randn(64, 6), torch.randint(3, (64, 1))
model = nn.Linear(6, 3).eval()
confusion = torch.zeros(3, 3)
with torch.no_grad():
    predicted = model(features).argmax(1)
confusion.index_put_((labels, predicted), torch.tensor(1.0), accumulate=True)
print(confusion)
