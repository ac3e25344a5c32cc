"""A starter bot. Run it in the mailbox's folder: python3 bot.py [TEAM]"""

import errno
import itertools
import os
import random
import sys
import time
from pathlib import Path

if sys.platform == "win32":
    import msvcrt
else:
    import fcntl


def reserve(name: str) -> bool:
    """Reserves a file name until this program ends, however it ends. False if another copy has it."""
    path = Path("out", f".{name}.lock")
    path.parent.mkdir(exist_ok=True)
    try:
        file = os.open(path, os.O_CREAT | os.O_WRONLY, 0o666)
        if sys.platform == "win32":
            msvcrt.locking(file, msvcrt.LK_NBLCK, 1)
        else:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError as error:  # where nothing can be locked, it plays all the same
        return error.errno in (errno.ENOLCK, errno.ENOSYS, errno.ENOTSUP) or not path.exists()
    return True


TEAM = sys.argv[1] if len(sys.argv) > 1 else "Python"
# Two copies in one folder need a file name each.
NAME = next(filter(reserve, (TEAM if n == 1 else f"{TEAM}-{n}" for n in itertools.count(1))))
REQUEST = Path("in", f"{NAME}.in")
REPLY = Path("out", f"{NAME}.out")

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
            hint = "No server answers. Run `battleship serve --opponent hunter` or `connect` in this folder."
            print(hint, file=sys.stderr)
    delete_reply()
    return dict(line.split("=", 1) for line in text.splitlines() if "=" in line)


def delete_reply() -> None:
    while True:
        try:
            REPLY.unlink()
        except FileNotFoundError:
            return
        except PermissionError:  # on Windows, another program has it open for a moment
            time.sleep(0.001)


def choose(fresh: list[Cell], hits: list[Cell]) -> Cell:
    """Fires next to a hit if it can, and anywhere otherwise. Make this better!"""
    near = [(x, y) for x, y in fresh if any(abs(x - a) + abs(y - b) == 1 for a, b in hits)]
    return random.choice(near or fresh)


def main() -> None:
    random.seed(os.environ.get("BATTLESHIP_SEED"))  # so that a game can be played again
    welcome = ask(f"HANDSHAKE={TEAM}")
    if welcome["STATUS"] == "REJECTED":
        sys.exit(welcome["DETAIL"])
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
