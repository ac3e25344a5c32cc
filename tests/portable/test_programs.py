"""`check` and tournaments, with the starters and with programs that misbehave."""

import socket

from harness import IS_WINDOWS, PYTHON, WINE, Case, only_on_windows

BUILT_IN = "[[bot]]\nname = 'House'\nbuiltin = 'random'\n"
TOURNAMENT = "tournament t.toml --out results --no-sandbox"
WATCH_FOR_A_GAP = """
import threading
def watch():
    while True:
        began = time.time()
        time.sleep(0.01)
        if time.time() - began > 1.5: print("was paused")
threading.Thread(target=watch, daemon=True).start()
"""


class Programs(Case):
    def setUp(self):
        super().setUp()
        self.run_ok("init")
        self.starter = (self.folder / "examples/python/bot.py").read_text(encoding="utf-8")

    def team(self, name, habit):
        """The starter, which runs `habit` before its first shot."""
        first_shot = '    while reply["MESSAGE"]'
        self.write(f"{name}/bot.py", self.starter.replace(first_shot, f"    exec({habit!r})\n{first_shot}"))
        return f"[[bot]]\nname = '{name}'\ndir = '{name}'\ncommand = ['python3', '{{dir}}/bot.py']\n"

    def two_copies_play_each_other(self, *command):
        server = self.serve("--rules classic")
        killed = self.start_any(*command)
        server.says("waiting for an opponent")
        killed.kill()
        first = self.start_any(*command)
        server.says("was started again")
        results = [self.start_any(*command).ends().strip(), first.ends().strip()]
        self.assertEqual(sorted(results), ["LOSS", "WIN"])

    def test_the_python_starter_meets_its_copy(self):
        self.two_copies_play_each_other(*PYTHON, "examples/python/bot.py")

    def test_the_python_starter_passes_the_check(self):
        report = self.json_of("check --json --games 2 -- python3 examples/python/bot.py")
        self.assertEqual(report, {"forfeits": 0, "findings": [], "failed_games": []})

    def test_the_cpp_starter_passes_the_check_and_meets_its_copy(self):
        compiler = "x86_64-w64-mingw32-g++-posix" if WINE else "g++"
        flags = ["-std=c++17", "-Wall", "-Wextra", "-Werror"]
        self.start_any(
            compiler, *flags, "-o", "bot.exe" if IS_WINDOWS else "bot", "examples/cpp/bot.cpp"
        ).ends()
        self.assertEqual(
            self.json_of("check --json --games 2 -- ./bot"),
            {"forfeits": 0, "findings": [], "failed_games": []},
        )
        self.two_copies_play_each_other(*WINE, self.folder / ("bot.exe" if IS_WINDOWS else "bot"))

    def test_a_source_file_is_recognised_and_measured(self):
        figures = self.json_of("eval examples/python/bot.py --baseline hunter --games 4 --json --out kept")
        self.assertEqual((figures["games"], figures["forfeits"]), (4, 0))
        self.assertIn("Misses: ", self.run_ok("review 1 --dir kept"))

    def test_the_tournament_of_init_has_no_forfeit(self):
        self.run_ok("tournament examples/tournament.toml --out results --no-sandbox")
        self.assertEqual(set(self.forfeits().values()), {0})

    def test_a_killed_tournament_goes_on(self):
        self.write("t.toml", "games = 40\nrules = 'solo'\n" + BUILT_IN + self.team("a", ""))
        self.start(f"{TOURNAMENT} --jobs 1").says("Played").kill()
        self.assertIn("40 of 40 games", self.run_ok(TOURNAMENT))
        self.assertEqual(self.forfeits()["a"], 0)

    def test_a_program_is_paused_while_its_opponent_thinks(self):
        field = self.team("a", WATCH_FOR_A_GAP) + self.team("b", "time.sleep(2)")
        self.write("t.toml", f"games = 1\nturns = 'alternate'\n{field}")
        self.run_ok(TOURNAMENT)
        self.assertIn("was paused", self.run_ok("games 1 --dir results"))

    def test_grandchildren_end_with_the_game_and_with_a_killed_runner(self):
        for is_killed in (False, True):
            with socket.create_server(("127.0.0.1", 0)) as listener:
                listener.settimeout(120)
                call = f"import socket; it = socket.create_connection({listener.getsockname()})"
                call += "; it.send(b'x'); it.recv(1)"
                habit = (
                    f"import subprocess; subprocess.Popen([sys.executable, '-c', {call!r}]); time.sleep(999)"
                )
                self.write(
                    "t.toml",
                    f"games = 1\nmove_timeout = {999 if is_killed else 8}\n{BUILT_IN}{self.team('a', habit)}",
                )
                runner = self.start(f"{TOURNAMENT} --jobs 1".replace("results", f"results-{is_killed}"))
                with listener.accept()[0] as grandchild:
                    grandchild.settimeout(120)
                    self.assertEqual(grandchild.recv(1), b"x")
                    runner.kill() if is_killed else runner.ends()
                    try:
                        self.assertEqual(grandchild.recv(1), b"")
                    except ConnectionResetError:
                        pass

    @only_on_windows
    def test_memory_is_capped_and_an_open_request_is_named(self):
        for habit, code in [
            ("hoard = b'x' * (300 << 20); time.sleep(99)", "memory-flood"),
            (
                "file = open(REQUEST, 'w'); file.write('HANDSHAKE=x\\n'); file.flush(); time.sleep(99)",
                "not-closed",
            ),
        ]:
            self.team("a", habit)
            report = self.json_of("check --json --memory-mb 200 --dir a -- python3 bot.py", code=1)
            self.assertEqual(report["findings"][0]["code"], code)

    @only_on_windows
    def test_standings_that_are_open_in_excel_cost_nothing_else(self):
        self.write("t.toml", BUILT_IN + BUILT_IN.replace("House", "Twin"))
        self.run_ok(TOURNAMENT)
        (self.folder / "results/report.html").unlink()
        excel = self.hold("results/standings.csv")
        output = self.start(TOURNAMENT).ends(1)
        self.assertIn("standings.csv is open in another program", output)
        self.assertTrue("95% interval" in output and (self.folder / "results/report.html").exists())
        excel.ends()
        self.run_ok(TOURNAMENT)
