"""A starter bot. Run it in the mailbox's folder: python3 bot.py [TEAM]"""

import itertools
import os
import random
import sys
import time
from pathlib import Path

TEAM = sys.argv[1] if len(sys.argv) > 1 else "Python"
REQUEST = Path("in", f"{TEAM}.in")
REPLY = Path("out", f"{TEAM}.out")

Cell = tuple[int, int]  # column and row, both from 1


def ask(*lines: str) -> dict[str, str]:
    """Sends one request, and waits for its reply."""
    delete_reply()
    REQUEST.parent.mkdir(exist_ok=True)
    REQUEST.write_text("\n".join(lines) + "\n", encoding="utf-8")
    for tries in itertools.count():
        try:
            text = REPLY.read_text(encoding="utf-8")
            break
        except OSError:  # not there yet, or Windows still holds it
            time.sleep(0.001 if tries < 100 else 0.02)
        if tries == 200 and REQUEST.exists():
            print("No server answers. Run `battleship serve` in this folder.", file=sys.stderr)
    delete_reply()
    return dict(line.split("=", 1) for line in text.splitlines() if "=" in line)


def delete_reply() -> None:
    while True:
        try:
            return REPLY.unlink(missing_ok=True)
        except PermissionError:  # on Windows, another program has it open for a moment
            time.sleep(0.001)


def choose(fresh: list[Cell], hits: list[Cell]) -> Cell:
    """Fires next to a hit if it can, and anywhere otherwise. Make this better!"""
    near = [(x, y) for x, y in fresh if any(abs(x - a) + abs(y - b) == 1 for a, b in hits)]
    return random.choice(near or fresh)


def main() -> None:
    random.seed(os.environ.get("BATTLESHIP_SEED"))  # so that a game can be played again
    welcome = ask(f"HANDSHAKE={TEAM}")
    token = f"TOKEN={welcome['TOKEN']}"
    letter, rows = welcome["SCOPE"].split("-")
    fresh = [(x, y) for x in range(1, ord(letter) - 63) for y in range(1, int(rows) + 1)]
    hits: list[Cell] = []

    ask(token, "PLACEFLEET=RANDOM")
    reply = ask(token, "WAIT")
    while reply["MESSAGE"] not in ("WINNER", "GAMEOVER"):
        x, y = choose(fresh, hits)
        fresh.remove((x, y))
        reply = ask(token, f"ATTACK={chr(64 + x)}{y}")
        if reply["STATUS"] == "REJECTED":
            sys.exit(reply["DETAIL"])
        if reply["MESSAGE"] == "DAMAGED":
            hits.append((x, y))
    print(reply["RESULT"])


if __name__ == "__main__":
    main()
