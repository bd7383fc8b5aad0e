"""Usage, from the project's root: test_process.py KINDRED"""
import json
import os
import pty
import re
import resource
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

ROOT = Path.cwd()
TOOL = Path(sys.argv.pop()).resolve()
ENVIRONMENT = {**os.environ, "PATH": f"{TOOL.parent}:{os.environ['PATH']}",
               "TERM": "xterm", "NO_COLOR": ""}
NEW_GAME = "kindred new data/starter -o game.json --level cellar --seed 7"


def run(command, environment=None, **options):
    options = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE,
               "stderr": subprocess.PIPE, **options}
    return subprocess.run(command, shell=True, encoding="utf-8",
                          env={**ENVIRONMENT, **(environment or {})}, check=False, **options)


def on_terminal(command, **environment):
    """What a command that prints little writes to a terminal."""
    screen, device = pty.openpty()
    run(command, environment, stdout=device, stderr=device)
    os.write(device, b"\0")
    seen = b""
    while not seen.endswith(b"\0"):
        seen += os.read(screen, 4096)
    os.close(screen)
    os.close(device)
    return seen.decode()


def helps():
    commands = re.findall(r"^  ([a-z]+)  ", run("kindred --help").stdout, re.M)
    assert len(commands) >= 20, commands
    return {command: run(f"kindred {command} --help").stdout for command in commands}


class Process(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.addCleanup(os.chdir, ROOT)
        os.chdir(folder.name)
        os.symlink(ROOT / "data", "data")
        self.succeeds(NEW_GAME)

    def succeeds(self, command):
        done = run(command)
        self.assertEqual((done.returncode, done.stderr), (0, ""), command)
        return done.stdout

    def test_every_example_in_the_help_runs(self):
        examples = {command: text.split("Example:\n")[1].strip()
                    for command, text in helps().items()}
        follows = {"import": "export", "unmix": "mix", "wake": "sleep"}
        for command, example in examples.items():
            self.assertTrue(example.startswith(f"kindred {command} "), example)
            self.succeeds(NEW_GAME)
            if command in follows:
                self.succeeds(examples[follows[command]])
            if command == "inspect":
                self.assertRegex(run(example).stderr, "needs a terminal|without ncurses")
            else:
                self.succeeds(example)

    def test_both_manuals_have_every_synopsis_and_just_the_options_that_exist(self):
        texts = helps()
        options = set(re.findall(r"(?<![\w-])--?[a-z][a-z-]*",
                                 "--version " + "".join(texts.values())))
        for name in "tool.md", "kindred.1":
            manual = (ROOT / "docs" / name).read_text(encoding="utf-8").replace("\\-", "-")
            manual = re.sub(r"(?m)^\$ cc .*", "", manual)  # the compiler's options
            for text in texts.values():
                synopsis = text.splitlines()[0][len("Usage: kindred "):]
                self.assertRegex(manual, rf"(?m)^(\| `|\.B ){re.escape(synopsis)}(`|$)")
            self.assertEqual(set(re.findall(r"(?<![\w-])--?[a-z][a-z-]*", manual)), options, name)

    def test_json_results_are_json(self):
        prototypes = json.loads(self.succeeds("kindred resolve data/starter"))
        self.succeeds("kindred new data/starter -o each.json --each")
        entities = json.loads(self.succeeds("kindred show each.json --json"))
        self.assertEqual({entity["prototype"] for entity in entities}, set(prototypes))
        self.assertEqual(json.loads(self.succeeds("kindred show each.json @2 --json")), entities[1])

    def test_colour_needs_a_terminal_that_wants_it(self):
        for command in ("kindred show game.json @2", "kindred show lost.json",
                        "kindred show game.json @0"):
            plain = on_terminal(command, NO_COLOR="1")
            coloured = on_terminal(command)
            self.assertNotIn("\033", plain + on_terminal(command, TERM="dumb")
                             + on_terminal(f"{command} 2>&1 | cat"))
            self.assertIn("\033[", coloured)
            self.assertEqual(re.sub("\033\\[[0-9;]*m", "", coloured), plain)

    def test_a_failed_write_to_standard_output_is_a_failure(self):
        commands = ["--version", "--help", "check data/starter", "resolve data/starter",
                    "schema data/starter", "tree data/starter", "show game.json",
                    "show game.json --json", "spawn game.json rat"]
        for command in commands:
            with open(os.devnull, encoding="utf-8") as unwritable:
                done = run(f"kindred {command}", stdout=unwritable)
            self.assertEqual(done.returncode, 1, command)
            self.assertIn("cannot write to standard output", done.stderr)
        self.assertIn("game.json is written", done.stderr)

    def test_a_reader_that_has_left_is_a_quiet_failure(self):
        reader, writer = os.pipe()
        os.close(reader)
        done = run("kindred resolve data/starter", stdout=writer)
        os.close(writer)
        self.assertEqual((done.returncode, done.stderr), (1, ""))

    def test_a_limit_on_file_size_is_an_error_that_leaves_no_litter(self):
        before = Path("game.json").read_bytes()
        done = run("kindred spawn game.json rat",
                   preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE,
                                                         (len(before), len(before))))
        self.assertEqual((done.returncode, done.stdout), (1, ""))
        self.assertEqual((sorted(os.listdir()), Path("game.json").read_bytes()),
                         (["data", "game.json"], before))

    def test_the_demo_tells_its_story_and_can_be_repeated(self):
        demo = f"sh '{ROOT}/src/cli/demo.sh' kindred"
        story = self.succeeds(demo)
        self.assertRegex(story, r"(?s)#####.*; unknown.*potion of healing.*; identified.*"
                                r"@\d+ +vial of nightshade")
        self.assertEqual(self.succeeds(demo), story)
        self.assertEqual(sorted(os.listdir("saves")), ["demo.json", "demo.json.bak"])

    def test_a_slow_command_shows_progress_only_on_a_terminal(self) -> None:
        os.mkfifo("slow.json")
        slow = "(sleep 2.5; echo '{}' > slow.json) & kindred check slow.json"
        self.assertRegex(on_terminal(slow), r"loading\.\.\. \d+ s\r\x1b\[Kok: 0 prototypes")
        self.assertEqual(run(slow).stderr, "")


unittest.main()
