import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

CHECKOUT = Path(__file__).parents[2]
os.environ["LC_ALL"] = os.environ["LANGUAGE"] = "C.UTF-8"


@pytest.fixture
def binary():
    path = CHECKOUT / "target/debug" / ("battleship.exe" if os.name == "nt" else "battleship")
    if not path.exists():
        (pytest.fail if os.environ.get("BATTLESHIP_NO_SKIP") else pytest.skip)("needs `cargo build`")
    return path


@pytest.fixture
def run(binary, tmp_path):
    """Runs the program as a teacher would who has installed the package in this Python. Gives its JSON."""
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    env = os.environ | {"PATH": path, "XDG_DATA_HOME": str(tmp_path / "data")}

    def run(command, fails=False):
        done = subprocess.run(
            [binary, *command.split()], cwd=tmp_path, env=env, capture_output=True, text=True
        )
        assert bool(done.returncode) == fails, done.stdout + done.stderr
        return json.loads(done.stdout) if "--json" in command else done.stdout

    return run


@pytest.fixture
def rules_file(tmp_path):
    def write(keys="", ships=((3, 2), (2, 1)), size=(7, 5)):
        kinds = [
            f"[[ship]]\nletter = '{c}'\nlength = {n}\ncount = {k}"
            for c, (n, k) in zip("ABC", ships, strict=False)
        ]
        path = tmp_path / "rules.toml"
        path.write_text("\n".join([f"columns = {size[0]}\nrows = {size[1]}", keys, *kinds]))
        return path

    return write
