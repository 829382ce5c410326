import torch
import torch.nn as nn, torch.nn.functional as F
torch.manual_seed(0)
PAD = 0


class Tagger(nn.Module):
    def __init__(self):
        super().__init__()
        self.embed = nn.Embedding(10, 8, padding_idx=PAD)
        self.encoder = nn.TransformerEncoderLayer(8, 2, 16, batch_first=True)
        self.attention = nn.MultiheadAttention(8, 2, batch_first=True)
        self.head = nn.Linear(8, 2)

    def forward(self, tokens):
        hidden = self.encoder(self.embed(tokens), src_key_padding_mask=tokens == PAD)
        real = tokens.ne(PAD)
        hidden, _ = self.attention(hidden, hidden, hidden, key_padding_mask=~real)
        padding = tokens == PAD
        hidden = F.scaled_dot_product_attention(hidden, hidden, hidden, attn_mask=~padding[:, None, :])
        return self.head(hidden[:, 0])


model = Tagger()
print(model(torch.randint(10, (4, 6))))
