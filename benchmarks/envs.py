"""Times the environments, with random actions, observations, resets and built-in rivals included.

The targets, for tanks: 2,000,000 steps a second on one core, 1.8 times that on two, 100,000 in a single
environment, and memory that stays flat.

    python benchmarks/envs.py [--seconds 3] [--games tanks rtb]
"""

import argparse
import statistics
import sys
import time

import gymnasium
import psutil

from fracas_envs import ParallelEnv
from fracas_protocol.declaration import declarations

ENVS, MANY_ENVS, FEW_ENVS = 1024, 8192, 64
CROWDED = 10  # Seats in a match, past which it takes few environments.
MOST_GROWTH_MB = 2.0


def rate(step, actions, seconds: float) -> float:
    """Calls a second: the median of three spells."""
    rates = []
    for _ in range(3):
        began, calls = time.perf_counter(), 0
        while (spent := time.perf_counter() - began) < seconds / 3:
            for action in actions:
                step(action)
            calls += len(actions)
        rates.append(calls / spent)
    return statistics.median(rates)


def warm_batch(game: str, count: int, **settings):
    """Its episodes are at all stages, as in the middle of training."""
    env = gymnasium.make_vec(f"Fracas/{game.title()}-v0", count, **settings)
    env.reset()
    actions = [env.action_space.sample() for _ in range(50)]
    for action in actions * 20:
        env.step(action)
    return env, actions


def vector(game: str, count: int, seconds: float, **settings) -> float:
    env, actions = warm_batch(game, count, **settings)
    steps = count * rate(env.step, actions, seconds)
    env.close()
    return steps


def single(game: str, seconds: float) -> float:
    """With the wrappers that `gymnasium.make` adds."""
    env = gymnasium.make(f"Fracas/{game.title()}-v0")
    env.reset()

    def step(action) -> None:
        _, _, terminated, truncated, _ = env.step(action)
        if terminated or truncated:
            env.reset()

    return rate(step, [env.action_space.sample() for _ in range(500)], seconds)


def parallel(env: ParallelEnv, seconds: float) -> float:
    def step(actions) -> None:
        if not env.agents:
            env.reset()
        env.step(actions)

    spaces = env.action_spaces
    return rate(step, [{name: spaces[name].sample() for name in spaces} for _ in range(200)], seconds)


def growth(seconds: float) -> tuple[float, float]:
    """Megabytes gained, and the steps that it took."""
    env, actions = warm_batch("tanks", ENVS)
    before = psutil.Process().memory_info().rss
    steps = ENVS * seconds * rate(env.step, actions, seconds)
    return (psutil.Process().memory_info().rss - before) / 1e6, steps


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--seconds", type=float, default=3.0, help="For each figure.")
    parser.add_argument("--games", nargs="+", default=list(declarations()), choices=list(declarations()))
    arguments = parser.parse_args()
    seconds, met, rates = arguments.seconds, [], {}
    print(f"{'Steps a second':14} {'Envs':>6} {'Vector':>12} {'Single':>10} {'PettingZoo':>11}")
    for game in arguments.games:
        together = ParallelEnv(game)
        count = FEW_ENVS if len(together.possible_agents) > CROWDED else ENVS
        rates[game] = vector(game, count, seconds), single(game, seconds), parallel(together, seconds)
        print("{:14} {:6} {:12,.0f} {:10,.0f} {:11,.0f}".format(game, count, *rates[game]), flush=True)
    if "tanks" in rates:
        for count in (ENVS, MANY_ENVS):
            one, two = (vector("tanks", count, seconds, threads=threads) for threads in (1, 2))
            print(f"tanks, {count} envs: {one:,.0f} on one thread, {two:,.0f} on two, {two / one:.2f} times")
        megabytes, steps = growth(4 * seconds)
        print(f"tanks: memory grew by {megabytes:.1f} MB in {steps:,.0f} steps")
        targets = {
            "2,000,000 on one core": rates["tanks"][0] >= 2e6,
            "1.8 times on two": two / one >= 1.8,
            "100,000 single": rates["tanks"][1] >= 1e5,
            "flat memory": megabytes < MOST_GROWTH_MB,
        }
        met = list(targets.values())
        print("; ".join(f"{name}: {'met' if ok else 'MISSED'}" for name, ok in targets.items()))
    sys.exit(not all(met))


if __name__ == "__main__":
    main()
