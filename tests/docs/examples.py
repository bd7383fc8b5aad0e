"""Runs the examples in Markdown pages: examples.py FOLDER PAGE...

Each page gets a folder under FOLDER, with only `data` in it. Its fenced blocks are taken in order:

- One that follows `<!-- file: NAME -->` is appended to that file. If docs/examples has a file of
  that name, the two must be the same. A command or another file of the page must name the file.
- In a `console` block, each `$ ` line is run, and must print the lines below it. A line of `...`
  stands for any lines. A command must succeed, or print something and end with status 1.
- Any other block would go untested, and is an error. The exceptions are `text`, for a screen or a
  diagram, and `sh`, for commands that build or install kindred itself.
"""
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

BLOCK = re.compile(r"(?:<!-- file: (\S+) -->\n)?^```(\w*)\n(.*?)^```$", re.S | re.M)
NOT_RUN = {"sh", "text"}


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
        statuses = (0, 1) if wanted else (0,)
        if not re.fullmatch(pattern, done.stdout) or done.returncode not in statuses:
            yield (f"$ {command}\nwanted:\n{wanted}"
                   f"found, with status {done.returncode}:\n{done.stdout}")


def is_named(name: str, blocks: list[tuple[str, str, str]]) -> bool:
    """Whether a command or another file names this file, its folder, or what reads it."""
    word = "cmake" if name == "CMakeLists.txt" else Path(Path(name).parts[0]).stem
    return any(word in block for file, language, block in blocks
               if file != name and (file or language == "console"))


def errors_in(page: Path, folder: Path) -> Iterator[str]:
    text = page.read_text(encoding="utf-8")
    blocks = BLOCK.findall(text)
    for name, language, block in blocks:
        if name:
            yield from add_to_file(folder, name, block)
            if not is_named(name, blocks):
                yield f"nothing uses {name}"
        elif language == "console":
            yield from run_console(folder, block)
        elif language not in NOT_RUN:
            yield f"nothing tests this block:\n{block}"
    if "```" in BLOCK.sub("", text):
        yield "nothing tests a block that is indented or not closed"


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
