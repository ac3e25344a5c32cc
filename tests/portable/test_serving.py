"""The server and our client."""

import json
import re

from harness import PYTHON, SERVER, WINE, Case, only_on_windows, wait_until

NAIVE_READER = """
import os
for _ in range(400):
    with open("in/n.in", "w") as file: file.write("HANDSHAKE=n\\n")
    while not os.path.exists("out/n.out"): pass
    with open("out/n.out") as file: assert "TOKEN" in file.read()
    os.remove("out/n.out")
    while os.path.exists("out/n.out"): pass
"""
SCANNER = """
import time
for _ in range(5):
    while True:
        try: file = open("out/Ana.out"); break
        except OSError: pass
    time.sleep(0.1)
    file.close()
    print("held", flush=True)
    time.sleep(0.02)
"""


class Serving(Case):
    def test_the_demo(self):
        self.assertIn("fleet sunk", self.run_ok("demo --rules classic"))

    def test_two_clients_play_through_kills_of_the_server(self):
        server = self.serve("--rules classic")
        teams = [self.start(f"join --team {team} --bot random --pace 5ms") for team in ("Ana", "Ñu")]
        for _ in range(3):
            wait_until("some shots", lambda it=server: it.output.count("ATTACK") > 12)
            server.kill()
            server = self.serve("--rules classic").says("Resuming game 1")
        for team in teams:
            team.ends()
        game = self.json_of("games 1 --json")
        self.assertEqual(game["ending"]["reason"], "sunk")
        self.assertEqual(game["remarks"], {"first": {}, "second": {}})

    def test_a_reader_that_never_retries_can_always_open_its_reply(self):
        self.serve()
        self.start_any(*PYTHON, "-c", NAIVE_READER).ends()

    @only_on_windows
    def test_a_scanner_that_holds_replies_does_not_stop_our_client(self):
        self.serve("--opponent random --rules classic")
        scanner = self.start_any(*PYTHON, "-uc", "print('ready')" + SCANNER).says("ready")
        while "held" not in scanner.output:
            self.run_ok("join --team Ana --bot random --quiet")

    @only_on_windows
    def test_a_request_that_is_left_open_is_logged_and_answered_once_closed(self):
        server = self.serve()
        writer = self.hold("in/Ana.in", "w", "HANDSHAKE=Ana")
        server.says("in/Ana.in is not taken: another program has it open")
        writer.ends()
        self.assertIn("ACCEPTED", self.take("out/Ana.out"))

    @only_on_windows
    def test_names_that_differ_only_in_case_are_refused(self):
        server = self.serve()
        # Many times, as a late event about the first file only now and then finds the second in its place.
        for n in range(400):
            self.write(f"in/ana{n}.in", f"HANDSHAKE=Ana {n}\n")
            self.assertIn("ACCEPTED", self.take(f"out/ana{n}.out"))
            self.write(f"in/ANA{n}.in", f"HANDSHAKE=Another {n}\n")
            self.assertIn(f"another team uses ana{n}.in", self.take(f"out/ANA{n}.out"))
        server.says("are one file here")

    @only_on_windows
    def test_echo_in_the_consoles_code_page(self):
        server = self.serve()
        (self.folder / "go.bat").write_bytes("echo HANDSHAKE=España> in\\a.in\r\n".encode("cp850"))
        self.start_any(*WINE, "cmd", "/c", "go.bat").ends()
        server.says("HANDSHAKE=España")

    def test_a_laptop_plays_on_another_systems_server_through_kills_of_its_relay(self):
        server = self.start_any(SERVER, "--lang", "en", "serve", "--dir", "far", "--web", "0", "--play")
        address = re.search(r"connect (http://\S+)", server.says("Ready").output)[1]
        relay = self.start(f"connect {address} --against random").says("/lab")
        team = self.start("join --team Ñu --bot random --pace 5ms")
        for _ in range(2):
            wait_until("some shots", lambda it=relay: it.output.count("ATTACK=") > 5)
            relay.kill()
            relay = self.start(f"connect {address} --against random").says("/lab")
        team.ends()
        relay.says("/games/1/replay")
        game = json.loads(self.start_any(SERVER, "games", "1", "--json", "--dir", "far").ends())
        self.assertEqual(game["ending"]["reason"], "sunk")
        self.assertEqual(game["remarks"], {"first": {}, "second": {}})
