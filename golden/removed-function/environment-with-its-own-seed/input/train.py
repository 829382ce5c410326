import gym
import torch


class Reach(gym.Env):
    def seed(self, seed=None):
        torch.manual_seed(seed)


gym.register("Reach-v0", entry_point=Reach)
env = gym.make("Reach-v0")
env.seed(0)
