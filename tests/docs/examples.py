"""Runs the examples in Markdown pages: examples.py FOLDER PAGE...

Each page gets a folder under FOLDER, with only `data` in it. Its fenced blocks are taken in order:

- One that follows `<!-- file: NAME -->` is appended to that file. If docs/examples has a file of
  that name, the two must be the same.
- In a `console` block, each `$ ` line is run, and must print the lines below it. A command that is
  shown printing nothing must succeed. A line of `...` stands for any lines.
- Code or data that is neither would go untested, and is an error.
"""
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

BLOCK = re.compile(r"(?:<!-- file: (\S+) -->\n)?^```(\w*)\n(.*?)^```$", re.S | re.M)
MUST_BE_FILES = {"c", "cpp", "json", "cmake", "python", "lua"}


def add_to_file(folder: Path, name: str, text: str) -> Iterator[str]:
    path = folder / name
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("a", encoding="utf-8") as file:
        file.write(text)
    twin = Path("docs/examples", name)
    if twin.exists() and twin.read_text(encoding="utf-8") != text:
        yield f"{name} differs from {twin}"


def run_console(folder: Path, text: str) -> Iterator[str]:
    for step in re.split(r"^\$ ", text, flags=re.M)[1:]:
        command, _, wanted = step.partition("\n")
        done = subprocess.run(command, shell=True, cwd=folder, encoding="utf-8",
                              stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
        pattern = re.escape(wanted).replace(re.escape("...\n"), "(?:.*\n)*")
        if not re.fullmatch(pattern, done.stdout) or (done.returncode and not wanted):
            yield (f"$ {command}\nwanted:\n{wanted}"
                   f"found, with status {done.returncode}:\n{done.stdout}")


def errors_in(page: Path, folder: Path) -> Iterator[str]:
    text = page.read_text(encoding="utf-8")
    for name, language, block in BLOCK.findall(text):
        if name:
            yield from add_to_file(folder, name, block)
        elif language == "console":
            yield from run_console(folder, block)
        elif language in MUST_BE_FILES:
            yield f"nothing tests this block:\n{block}"
    for target in re.findall(r"\]\(([^)#:]+)(?:#[^)]*)?\)", BLOCK.sub("", text)):
        if not (page.parent / target).exists():
            yield f"a link to {target} leads nowhere"


def main(root: str, *pages: str) -> bool:
    failed = False
    for page in map(Path, pages):
        folder = Path(root, page.stem)
        folder.mkdir()
        (folder / "data").symlink_to(Path("data").resolve())
        for error in errors_in(page, folder):
            print(f"{page}: {error}")
            failed = True
    return failed


sys.exit(main(*sys.argv[1:]))
