import contextlib
import pickle

import battleship
import gymnasium
import numpy as np
import pytest

ID = "battleship:Battleship-v0"
LEVELS = ["random", "starter", "hunter", "density", "expert", "learner", "admiral"]


def observations(rules, bot, seed=0):
    env = gymnasium.make(ID, rules=rules)
    observation, is_over = env.reset(seed=seed)[0], False
    while not is_over:
        yield observation
        observation, _, is_over, _, _ = env.step(bot(observation))


@pytest.mark.parametrize(("level", "shots"), [("starter", 63.7), ("hunter", 51.5), ("density", 44.7)])
def test_a_bot_that_knows_only_observations_is_as_strong_as_in_the_engine(level, shots):
    measure = battleship.measure(pickle.loads(pickle.dumps(battleship.Bot(level, seed=0))), seed=0)
    assert abs(measure.mean - shots) < 2 * measure.reach <= 2
    assert str(measure).startswith(f"{measure.mean:.1f} ± ")


@pytest.mark.parametrize("reveal", ["nothing", "name", "cells"])
def test_the_chances_add_up_to_the_cells_that_are_left(rules_file, reveal):
    bot = battleship.Bot("expert", seed=0)
    for observation in observations(rules_file(f"reveal = '{reveal}'"), bot):
        chances, hits = bot.chances(observation), observation["board"][2:].sum()
        assert chances.sum() == pytest.approx(8 - hits, abs=0.1)
        assert not chances[observation["board"][0].ravel() == 0].any()


@pytest.mark.parametrize("reveal", ["nothing", "name", "cells"])
def test_no_observation_makes_a_bot_panic(rules_file, reveal):
    random, chosen = np.random.default_rng(0), 0
    bots = [battleship.Bot(level, seed=0) for level in LEVELS]
    for observation in observations(rules_file(f"reveal = '{reveal}'"), bots[0]):
        for bot in bots * 10:
            spoilt = {key: array.astype(float) for key, array in observation.items()}
            for array in spoilt.values():
                is_spoilt = random.random(array.shape) < random.choice([0, 0.05, 0.5])
                array[is_spoilt] = random.choice([0, 0, 1, 1, 2, 3, -1, 300, np.nan], is_spoilt.sum())
            with contextlib.suppress(ValueError):
                bot.chances(spoilt)
                assert not spoilt["board"][0].ravel()[bot(spoilt)] <= 0
                chosen += 1
    assert chosen > 200
