"""Stepping environments with random actions, in millions of living agents' steps a CPU second.

Only the calls into an environment count. Run by a Python that has MAgent2, with a map's size and a number of steps, it
prints the pace of that battle through PettingZoo and through its raw calls.
"""

import os
import sys
import time
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

random = np.random.default_rng(1)


class Meter:
    steps, seconds = 0, 0.0

    def time(self, agents: int, step: Callable[..., Any], *arguments: Any) -> Any:
        start = time.process_time()
        result = step(*arguments)
        self.steps, self.seconds = self.steps + agents, self.seconds + time.process_time() - start
        return result

    def pace(self) -> float:
        return self.steps / self.seconds / 1e6


def draw(space: Any, *shape: int) -> Any:
    is_discrete = hasattr(space, "n")
    return random.integers(space.n, size=shape) if is_discrete else random.random((*shape, 2), np.float32) * 2 - 1


def episodes(env: Any, steps: int) -> Iterator[int]:
    """Resets the environment whenever it has no agents."""
    for step in range(steps):
        if step == 0 or not env.agents:
            env.reset(seed=step)
        yield step


def parallel(env: Any, steps: int) -> float:
    meter = Meter()
    for _ in episodes(env, steps):
        actions = draw(env.action_space(env.agents[0]), len(env.agents)).tolist()
        meter.time(len(actions), env.step, dict(zip(env.agents, actions, strict=True)))
    return meter.pace()


def in_turns(env: Any, steps: int) -> float:
    meter = Meter()
    for _ in episodes(env, steps):
        observation, _, is_over, _, _ = meter.time(0, env.last)
        meter.time(1, env.step, None if is_over else observation["action_mask"].argmax())
    return meter.pace()


def batched(batch: Any, steps: int) -> float:
    meter, step, space = Meter(), batch.reset(seed=1), batch.new_action_space()
    for _ in range(steps):
        step = batch.reset() if step.done else step
        step = meter.time(int(step.alive.sum()), batch.step, draw(space, *step.alive.shape))
    return meter.pace()


def magent_raw(env: Any, steps: int) -> float:
    def step(actions: list[Any]) -> None:
        for side, own in zip(env.handles, actions, strict=True):
            env.env.get_observation(side)
            env.env.set_action(side, own)
        env.env.step()
        for side in env.handles:
            env.env.get_reward(side)
            env.env.get_alive(side)
        env.env.clear_dead()

    meter = Meter()
    for _ in episodes(env, steps):
        actions = [random.integers(21, size=env.env.get_num(side), dtype=np.int32) for side in env.handles]
        meter.time(sum(map(len, actions)), step, actions)
    return meter.pace()


if __name__ == "__main__":
    os.environ["OMP_NUM_THREADS"] = "1"
    from magent2.environments import battle_v4

    size, steps = map(int, sys.argv[1:])
    peer = battle_v4.parallel_env(map_size=size, max_cycles=steps + 1)
    print(parallel(peer, steps), magent_raw(peer, steps))
