"""Drives a built program on any system. BATTLESHIP names it; off Windows, an .exe runs under Wine."""

import json
import os
import subprocess
import tempfile
import threading
import time
import unittest
from pathlib import Path

BINARY = str(Path(os.environ["BATTLESHIP"]).resolve())
IS_WINDOWS = BINARY.endswith(".exe")
WINE = ["wine"] if IS_WINDOWS and os.name != "nt" else []
# Under Wine, BATTLESHIP_SERVER names a build for this system, for `connect` to play on.
SERVER = os.environ["BATTLESHIP_SERVER"] if WINE else BINARY
PYTHON = [*WINE, "python" if IS_WINDOWS else "python3"]
only_on_windows = unittest.skipUnless(IS_WINDOWS, "it needs Windows")


def wait_until(what, holds):
    """The deadline only turns a hang into a failure."""
    deadline = time.monotonic() + 120
    while not holds():
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.002)


class Process:
    """Its streams are pipes, without which Python does not start under Wine."""

    def __init__(self, command, folder):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        self.child = subprocess.Popen(command, cwd=folder, **pipes)
        self.output = ""
        self.reader = threading.Thread(target=self.read, daemon=True)
        self.reader.start()

    def read(self):
        with self.child.stdout as lines:
            for line in lines:
                self.output += line.decode(errors="replace")

    def says(self, text):
        wait_until(text, lambda: text in self.output or not self.reader.is_alive())
        assert text in self.output, self.output
        return self

    def ends(self, code=0):
        self.child.stdin.close()
        self.child.wait(timeout=600)
        self.reader.join(timeout=10)
        assert self.child.returncode == code, f"exit code {self.child.returncode}:\n{self.output}"
        return self.output

    def kill(self):
        self.child.kill()
        self.child.wait()
        self.child.stdin.close()


class Case(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory(prefix="año 1 ", ignore_cleanup_errors=True)
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)

    def start_any(self, *command):
        process = Process(command, self.folder)
        self.addCleanup(process.kill)
        return process

    def start(self, line, *more):
        return self.start_any(*WINE, BINARY, "--lang", "en", *line.split(), *more)

    def run_ok(self, line, *more):
        return self.start(line, *more).ends()

    def json_of(self, line, code=0):
        output = self.start(line).ends(code)
        return json.JSONDecoder().raw_decode(output[min(output.find(c) % len(output) for c in "{[") :])[0]

    def serve(self, flags=""):
        return self.start(f"serve {flags}").says("Ready")

    def write(self, name, text):
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / name).write_text(text, encoding="utf-8", newline="")

    def take(self, name):
        path = self.folder / name
        wait_until(name, path.exists)
        text = path.read_text(encoding="utf-8")
        path.unlink()
        return text

    def hold(self, name, mode="r", text=""):
        """Opens a file as Excel or a scanner does, until the process that is returned ends."""
        code = f"f = open({name!r}, {mode!r}); {text!r} and f.write({text!r}); f.flush()"
        return self.start_any(*PYTHON, "-uc", f"import sys; {code}; print('held'); sys.stdin.read()").says(
            "held"
        )

    def forfeits(self, out="results"):
        rows = json.loads((self.folder / out / "standings.json").read_text(encoding="utf-8"))
        return {row["name"]: row["forfeits"] for row in rows}
