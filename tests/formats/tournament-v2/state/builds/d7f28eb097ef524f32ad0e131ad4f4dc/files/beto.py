"""Counts its games against each opponent in its memory folder, and fires along the rows."""

import os
import time
from pathlib import Path


def ask(text):
    Path("in/a.in").write_text(text + "\n")
    reply = Path("out/a.out")
    while not reply.exists():
        time.sleep(0.001)
    answer = reply.read_text()
    reply.unlink()
    return answer


memory = Path(os.environ["BATTLESHIP_MEMORY"], "games")
with memory.open("a") as file:
    file.write("x")
print("game", len(memory.read_text()))
token = ask("HANDSHAKE=Beto").split("\n")[2]
ask(token + "\nPLACEFLEET=RANDOM")
for cell in [column + row for row in "123" for column in "ABC"]:
    if "RESULT" in ask(f"{token}\nATTACK={cell}"):
        break
