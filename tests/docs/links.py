"""Checks the links in Markdown pages: links.py INDEX PAGE...

Each relative link must lead to a file, and to a heading in it if it names one. INDEX must link to
every PAGE in docs.
"""
import re
import sys
from collections.abc import Iterator
from pathlib import Path

FENCED = re.compile(r"^```.*?^```$", re.S | re.M)


def prose(page: Path) -> str:
    return FENCED.sub("", page.read_text(encoding="utf-8"))


def anchors(page: Path) -> set[str]:
    """The names that GitHub gives to the page's headings."""
    headings = re.findall(r"^#+ (.*)$", prose(page), re.M)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def links(page: Path) -> Iterator[tuple[Path, str]]:
    text = re.sub(r"`[^`\n]*`", "", prose(page))
    for file, anchor in re.findall(r"\]\(([^)#:]*)(?:#([^)]*))?\)", text):
        yield (page.parent / file if file else page), anchor


def errors_in(index: Path, pages: list[Path]) -> Iterator[str]:
    for page in [index, *pages]:
        for target, anchor in links(page):
            if not target.exists():
                yield f"{page}: there is no {target}"
            elif anchor and anchor not in anchors(target):
                yield f"{page}: {target} has no heading #{anchor}"
    listed = {target for target, _ in links(index)}
    for page in pages:
        if page.parts[0] == "docs" and page not in listed:
            yield f"{index} does not link to {page}"


errors = list(errors_in(Path(sys.argv[1]), [Path(name) for name in sys.argv[2:]]))
sys.exit("\n".join(errors) or None)
