"""The package and the program, together."""

import contextlib
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import battleship
import pytest

CHOOSE = """
import hashlib

def key(observation):
    return hashlib.sha1(repr([(k, v.dtype, v.tolist()) for k, v in observation.items()]).encode()).hexdigest()

def choose(observation):
    fresh = observation["board"][0].ravel().nonzero()[0]
    return fresh[int(key(observation), 16) % len(fresh)]
"""


@pytest.mark.parametrize("reveal", ["nothing", "name", "cells"])
def test_observations_and_figure_are_the_same_through_files(run, rules_file, tmp_path, reveal):
    rules_file(f"reveal = '{reveal}'")
    (tmp_path / "class.toml").write_text("rules = 'rules.toml'\nfleets = 5")
    exec(CHOOSE, policy := {})
    env, seen = battleship.BattleshipEnv(tmp_path / "class.toml"), set()
    for game in range(5):
        observation, is_over = env.reset(seed=None if game else 9)[0], False
        while not is_over:
            seen.add(policy["key"](observation))
            observation, _, is_over, _, _ = env.step(policy["choose"](observation))
    (tmp_path / "bot.py").write_text(f"""{CHOOSE}
def checked(observation):
    assert key(observation) in {seen}
    return choose(observation)

import battleship
battleship.play(checked)
""")
    marked = run("eval bot.py --class class.toml --seed 9 --json")
    measure = battleship.measure(policy["choose"], tmp_path / "class.toml", seed=9)
    assert (marked["forfeits"], marked["shots"]["mean"]) == (0, pytest.approx(measure.mean))


def test_an_exception_in_a_hand_in_is_a_crash_with_its_traceback(run, tmp_path):
    (tmp_path / "bot.py").write_text("import battleship\nbattleship.play(lambda observation: 1 / 0)")
    said = run("check bot.py --games 1", fails=True)
    assert "ZeroDivisionError" in said and "crashed" in said


def test_a_hand_in_that_asks_a_bot_is_flagged_and_one_that_trained_with_it_is_not(run, tmp_path):
    honest = "import battleship\nbattleship.play(lambda observation: observation['board'][0].argmax())"
    for name, code in [
        ("Asks/bot.py", "import battleship\nbattleship.play(battleship.Bot('hunter'))"),
        ("Trained/bot.py", honest),
        ("Trained/train.py", "from battleship import Bot\nprint(Bot())"),
    ]:
        (tmp_path / "given" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "given" / name).write_text(code)
    (tmp_path / "t.toml").write_text("submissions = 'given'\nrules = 'classic'\ngames = 2\nfleets = 0")
    run("tournament t.toml --out results")
    rows = (tmp_path / "results/grades.csv").read_text().splitlines()
    assert [row for row in rows if "calls-battleship" in row] == [row for row in rows if "Asks" in row] != []


def test_the_example_learns_to_beat_the_starter(run, tmp_path):
    shutil.copytree(Path(__file__).parents[1] / "examples", tmp_path / "mine")
    subprocess.run([sys.executable, "mine/train.py", "classic", "400"], cwd=tmp_path, check=True)
    shots = run("eval mine --rules classic --games 30 --seed 1 --json")["shots"]
    assert shots["high"] < run("eval --bot starter --rules classic --seed 1 --json")["shots"]["low"]


@contextlib.contextmanager
def running(*command, **how):
    with subprocess.Popen(command, text=True, **how) as child:
        try:
            yield child
        finally:
            child.kill()


def test_it_places_as_in_a_duel_and_surrenders_after_an_exception(binary, tmp_path):
    placed = []

    def place(observation):
        placed.append(observation["placing"][0])
        return observation["places"].argmax()

    with running(binary, "serve", "--rules", "classic", "--dir", tmp_path):
        with pytest.raises(ValueError, match="where it has fired"):
            battleship.play(lambda _: 0, dir=tmp_path, opponent="random")
        assert (
            battleship.play(battleship.Bot("density", 0), place=place, dir=tmp_path, opponent="random")
            == "win"
        )
    assert placed == [5, 4, 3, 3, 2]


@pytest.mark.skipif(os.name == "nt", reason="sends SIGINT")
def test_with_no_server_it_says_so_and_hears_ctrl_c(tmp_path):
    code = (
        "import signal; signal.signal(2, signal.default_int_handler); import battleship; battleship.play(id)"
    )
    with running(sys.executable, "-c", code, cwd=tmp_path, stderr=subprocess.PIPE) as player:
        assert "battleship serve" in player.stderr.readline()
        player.send_signal(signal.SIGINT)
        assert "KeyboardInterrupt" in player.stderr.read()
    assert list(tmp_path.glob("in/*.in")) == []
