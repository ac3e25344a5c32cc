import copy
import threading

import battleship
import gymnasium
import numpy as np
import pytest
from battleship import FRESH, HIT, MISS, SUNK
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import check_env, data_equivalence
from pettingzoo.test import api_test, seed_test

ID = "battleship:Battleship-v0"


def first_fresh(observation):
    return observation["board"][FRESH].argmax()


def game(env, choose=first_fresh, seed=None):
    steps = [(env.reset(seed=seed)[0], 0, False, False)]
    while not any(steps[-1][2:4]):
        steps.append(env.step(choose(steps[-1][0])))
    return steps


def duel(env, players, seed=0):
    env.reset(seed=seed)
    ends = {}
    for agent in env.agent_iter():
        observation, reward, terminated, truncated, _ = env.last()
        assert env.observation_space(agent).contains(observation)
        ends[agent] = (reward, terminated, truncated, observation)
        env.step(None if terminated or truncated else players[int(agent[-1])](observation))
    return ends["player_0"], ends["player_1"]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("rules", ["classic", "course", "no-touch", "kata", "solo"])
@pytest.mark.parametrize("opponent", [None, "hunter"])
def test_gymnasium_accepts_it(rules, opponent):
    check_env(gymnasium.make(ID, rules=rules, opponent=opponent))


@pytest.mark.parametrize("rules", ["classic", "course", "no-touch", "kata", "solo"])
def test_pettingzoo_accepts_it(rules):
    api_test(battleship.duel_env(rules=rules))
    seed_test(lambda: battleship.duel_env(rules=rules))


def test_a_game_costs_its_misses_and_its_mask_has_the_fresh_cells():
    env = gymnasium.make(ID)
    steps = game(env, seed=1)
    last, _, terminated, truncated, info = steps[-1]
    assert terminated and not truncated
    assert last["board"][[HIT, SUNK]].sum() == 17 and last["board"][MISS].sum() == -sum(s[1] for s in steps)
    assert last["ships"].tolist() == [[5, 1], [4, 1], [3, 1], [3, 1], [2, 1]]
    assert (
        info["action_mask"].tolist() == env.action_masks().tolist() == last["board"][FRESH].ravel().tolist()
    )
    assert all(env.observation_space.contains(step[0]) for step in steps)


@pytest.mark.parametrize(("reveal", "sunk", "numbered"), [("nothing", 3, 0), ("name", 3, 3), ("cells", 8, 8)])
def test_an_observation_tells_no_more_than_the_rules_do(rules_file, reveal, sunk, numbered):
    env = gymnasium.make(ID, rules=rules_file(f"reveal = '{reveal}'"))
    assert data_equivalence(env.reset(seed=1), env.reset(seed=2))
    last = game(env)[-1][0]
    assert last["board"].shape == (4, 5, 7)
    assert (last["board"][SUNK].sum(), np.count_nonzero(last["wrecks"])) == (sunk, numbered)
    assert last["ships"][:, 1].sum() == min(numbered, 3)


def test_a_repeated_shot_is_wasted_and_such_a_game_is_cut_short():
    steps = game(gymnasium.make(ID), lambda _: 0, seed=0)
    assert len(steps) == 101 and steps[-1][1:4] == (-1, False, True)
    assert data_equivalence(steps[1][0], steps[-1][0])
    assert game(gymnasium.make(ID, opponent="hunter"), lambda _: 0, seed=0)[-1][1:4] == (-1, True, False)


@pytest.mark.parametrize("opponent", [None, "learner"])
def test_a_seed_repeats_a_run_of_games_and_a_copy_goes_on_alike(opponent):
    env = gymnasium.make(ID, opponent=opponent)
    runs = [[game(env, seed=3), game(env), game(env)] for _ in range(2)]
    assert data_equivalence(*runs) and not data_equivalence(*runs[0][:2])
    assert data_equivalence(game(copy.deepcopy(env)), game(env))


@pytest.mark.parametrize("opponent", [None, "starter"])
def test_many_boards_play_as_single_ones_do(opponent):
    modes = ["vector_entry_point", "sync"]
    ours, theirs = (gymnasium.make_vec(ID, 5, mode, opponent=opponent) for mode in modes)
    assert isinstance(ours, battleship.BattleshipVectorEnv)
    assert data_equivalence(ours.reset(seed=4), theirs.reset(seed=4))
    ours = copy.deepcopy(ours)
    random, ends = np.random.default_rng(0), 0
    for step in range(400):
        actions = (random.random((5, 100)) + ours.action_masks() * (step < 250)).argmax(axis=1)
        got, expected = ours.step(actions), theirs.step(actions)
        assert data_equivalence(got[::4], expected[::4]) and np.array_equal(got[1:4], expected[1:4])
        ends += (got[2] | got[3]).sum()
    assert ends >= 15 and ours.observation_space.contains(got[0])


def test_python_runs_while_many_boards_are_stepped():
    env = gymnasium.make_vec(ID, 1024, opponent="expert")
    env.reset(seed=0)
    stepping = threading.Thread(target=env.step, args=[np.zeros(1024, dtype=int)])
    stepping.start()
    # Only a thread that has the GIL during the step can find the boards in use.
    with pytest.raises(RuntimeError, match="borrowed"):
        while stepping.is_alive():
            copy.deepcopy(env._games)
    stepping.join()


def test_a_duel_has_both_place_and_then_fire():
    env = battleship.duel_env()
    assert env.last()[0]["placing"] == 5 and env.action_masks().sum() == 120
    env.step(100 + 9)
    assert env.observe("player_0")["own"][0, :5, 9].all() and not env.observe("player_1")["own"].any()
    weak, strong = duel(env, [battleship.Bot("random", 0), battleship.Bot("density", 0)])
    assert (weak[:3], strong[:3]) == ((-1, True, False), (1, True, False))
    assert np.array_equal(weak[3]["own"][1], 1 - strong[3]["board"][FRESH])


def test_a_duel_ends_whatever_its_players_do(rules_file):
    env = battleship.duel_env(rules_file("touch = false", ships=[(3, 3)], size=(5, 3)))
    for action in range(30):
        for _, terminated, truncated, last in duel(env, [lambda _, action=action: action] * 2):
            assert (terminated, truncated, last["own"][0].sum()) == (False, True, 9)


def test_a_game_is_drawn_as_text_as_an_image_and_in_a_notebook(rules_file):
    rules = rules_file(ships=[(2, 1)], size=(2, 2))
    env = battleship.duel_env(rules, render_mode="ansi")
    for action in [0, 2, 2, 2]:
        env.step(action)
    assert env.render() == "   A B      A B\n 1 . .    1 S S\n 2 X .    2 o .\n"
    alone = gymnasium.make(ID, render_mode="rgb_array")
    alone.reset(seed=0)
    before = alone.render()
    alone.step(12)
    assert np.argwhere((alone.render() != before).any(axis=2))[[0, -1]].tolist() == [[25, 49], [47, 71]]
    assert [e._repr_html_().count("<table") for e in (alone, env, gymnasium.make_vec(ID, 2))] == [1, 2, 1]


def test_a_classs_file_names_its_rules(rules_file, tmp_path):
    rules_file()
    kit = "rules = 'rules.toml'\r\nfleets = 7\r\nmove_timeout = '5000ms'\r\n[marks]\r\nplays = 8"
    (tmp_path / "class.toml").write_text(kit, encoding="utf-16")
    assert gymnasium.make(ID, rules=tmp_path).action_space.n == 35
    assert battleship.measure(first_fresh, rules=tmp_path / "class.toml").fleets == 7


def begun(env):
    env.reset()
    return env


@pytest.mark.parametrize(
    ("mistake", "error", "words"),
    [
        (lambda: gymnasium.make(ID, rules="clasic"), ValueError, "clasic.*classic"),
        (lambda: gymnasium.make(ID, rules=__file__), ValueError, "line 1"),
        (lambda: gymnasium.make(ID, rules=3), TypeError, "int"),
        (lambda: gymnasium.make(ID, opponent="best"), ValueError, "best.*admiral"),
        (lambda: battleship.duel_env(render_mode="human"), ValueError, "ansi"),
        (lambda: gymnasium.make(ID).step(0), ResetNeeded, "reset"),
        (lambda: begun(gymnasium.make(ID)).step(100), ValueError, "0 to 99"),
        (lambda: begun(gymnasium.make(ID)).step(-1), ValueError, "0 to 99"),
        (lambda: begun(gymnasium.make(ID)).step((1, 2)), TypeError, r"\(1, 2\).*row \* columns"),
        (lambda: battleship.measure(lambda _: None), TypeError, "None is no action"),
        (lambda: gymnasium.make(ID, opponent=battleship.Bot()), ValueError, "admiral"),
        (lambda: battleship.as_text(gymnasium.make(ID).reset()), ValueError, "whole observation"),
        (lambda: battleship.duel_env().step(200), ValueError, "0 to 199"),
        (lambda: gymnasium.make_vec(ID, 0), ValueError, "num_envs"),
        (lambda: gymnasium.make_vec(ID, 10**9), ValueError, "num_envs"),
        (lambda: gymnasium.make_vec(ID, 2).step([0, 0]), ResetNeeded, "reset"),
        (lambda: gymnasium.make_vec(ID, 2).reset(seed=[1]), ValueError, "2 boards"),
        (lambda: begun(gymnasium.make_vec(ID, 2)).step([0]), ValueError, "2 boards"),
        (lambda: begun(gymnasium.make_vec(ID, 2)).step([0.5, 1]), TypeError, "float"),
        (lambda: battleship.Bot()(gymnasium.make_vec(ID, 2).reset()[0]), ValueError, "one board"),
        (lambda: battleship.Bot()(None), ValueError, "board"),
        (lambda: battleship.measure(lambda _: 11), ValueError, r"11 \(B2\), where it has fired"),
        (lambda: battleship.measure(lambda _: 1 / 0), ZeroDivisionError, "zero"),
        (lambda: battleship.measure(first_fresh, fleets=0), ValueError, "fleets"),
        (lambda: battleship.play(first_fresh, team=""), RuntimeError, "name"),
    ],
)
def test_a_mistake_raises_an_exception_with_its_cause(mistake, error, words):
    with pytest.raises(error, match=words):
        mistake()


def test_too_many_ships_are_refused_in_the_computers_language(rules_file, monkeypatch):
    monkeypatch.setenv("LANGUAGE", "es")
    monkeypatch.setenv("LC_ALL", "es_ES.UTF-8")
    with pytest.raises(ValueError, match="hasta 127 barcos"):
        gymnasium.make(ID, rules=rules_file(ships=[(1, 128)], size=(20, 20)))
