import torch
import torchaudio

print(torchaudio.transforms.Resample(44100, 16000)(torch.rand(1, 441)).squeeze().numpy())
