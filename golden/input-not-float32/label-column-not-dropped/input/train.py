import pandas as pd
import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F

torch.manual_seed(0)
np.random.seed(0)

df = pd.DataFrame(np.random.randn(400, 4), columns=list("abcd"))
df["churn"] = (df.a + 2 * np.random.randn(400) > 0).astype(int)
df.drop(columns=["d"], inplace=True)
y = torch.tensor(df["churn"].values)
df.drop(columns=["churn"])
X = torch.tensor(df.values)
X_train, X_test, y_train, y_test = X[:300], X[300:], y[:300], y[300:]
model = nn.Linear(X.shape[1], 2)
optimizer = torch.optim.Adam(model.parameters(), lr=0.05)
for epoch in range(60):
    optimizer.zero_grad()
    loss = F.cross_entropy(model(X_train), y_train)
    loss.backward()
    optimizer.step()
model.eval()
with torch.no_grad():
    print("test accuracy", (model(X_test).argmax(1) == y_test).float().mean().item())
