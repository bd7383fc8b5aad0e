"""Plays the example page in Chromium. Usage: test_page.py FOLDER [unittest's arguments]"""

import base64
import functools
import http.server
import json
import os
import sys
import tempfile
import threading
import unittest
from pathlib import Path
from typing import Any

from browser import Browser

STEPS = {"h": (-1, 0), "l": (1, 0), "k": (0, -1), "j": (0, 1),
         "y": (-1, -1), "u": (1, -1), "b": (-1, 1), "n": (1, 1)}
SAVE = "'/saves/cellar.json'"

Cell = tuple[int, int]


class QuietHandler(http.server.SimpleHTTPRequestHandler):
    def log_message(self, format: str, *args: Any) -> None:
        pass


class Page(unittest.TestCase):
    """Gives each class a browser, and each test a server and so a store of its own."""

    folder: str
    browser: Browser
    preferences: dict[str, Any] = {}

    @classmethod
    def setUpClass(cls) -> None:
        profile = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        cls.addClassCleanup(profile.cleanup)
        Path(profile.name, "Default").mkdir()
        Path(profile.name, "Default/Preferences").write_text(json.dumps(cls.preferences))
        cls.browser = Browser(Path(profile.name))
        cls.addClassCleanup(cls.browser.close)

    def setUp(self) -> None:
        handler = functools.partial(QuietHandler, directory=self.folder)
        server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler)
        self.addClassCleanup(server.server_close)  # late, so that no test gets the same port
        self.addCleanup(server.shutdown)
        threading.Thread(target=server.serve_forever, args=[0.02]).start()
        self.origin = f"http://127.0.0.1:{server.server_port}"

    def tearDown(self) -> None:
        exceptions, self.browser.exceptions = self.browser.exceptions, []
        self.assertEqual(exceptions, [])

    def load(self) -> None:
        self.browser.open(f"{self.origin}/?seed=7")
        self.settle()

    def settle(self) -> None:
        self.browser.wait_for("!/Loading|Saving/.test(byId('saved').textContent)")

    def texts(self, selector: str) -> list[str]:
        return list(self.browser.run(
            f"[...document.querySelectorAll('{selector}')].map((each) => each.textContent)"))

    def text(self, selector: str) -> str:
        return "\n".join(self.texts(selector))

    def click(self, selector: str) -> None:
        self.browser.run(f"document.querySelector('{selector}').click()")
        self.settle()

    def state(self) -> list[str]:
        self.settle()
        return [self.browser.run(f"byId('{id}').innerHTML") for id in ("map", "pack", "health")]

    def cells(self) -> dict[Cell, str]:
        width = self.browser.run("wasm._cellar_width()")
        return {(i % width, i // width): text for i, text in enumerate(self.texts("#map span"))}

    def hero(self) -> Cell:
        return next(cell for cell, symbol in self.cells().items() if symbol == "@")

    def step_toward(self, symbols: str) -> bool:
        """Presses the first key of the shortest way to any of the symbols, if one is in reach."""
        cells = self.cells()
        ways = [(self.hero(), "")]
        for (x, y), way in ways:
            for key, (dx, dy) in STEPS.items():
                symbol = cells.pop((x + dx, y + dy), " ")
                if symbol in symbols:
                    self.browser.press((way + key)[0])
                    return True
                if symbol not in " #8>":
                    ways.append(((x + dx, y + dy), way + key))
        return False

    def play_until(self, message: str, *goals: str) -> None:
        for _ in range(200):
            if message in self.text("#log p"):
                return
            self.assertTrue(any(map(self.step_toward, goals)), self.text("#log p"))
        self.fail(f"never saw {message!r}")


class Playing(Page):
    def test_keys_and_clicks_walk_and_walls_block(self) -> None:
        self.load()
        x, y = self.hero()
        self.browser.press("ArrowRight")
        self.assertEqual(self.hero(), (x + 1, y))
        for _ in range(y + 1):
            self.click(f"#map span:nth-child({x + 2})")
        self.assertEqual(self.hero(), (x + 1, 1))

    def test_identifying_names_an_item_for_good(self) -> None:
        self.load()
        while self.step_toward("!"):
            pass
        look = self.texts("#pack .name")[-1]
        self.assertNotIn("healing", look)
        count = self.texts("#pack .name").count(look)
        self.assertEqual(self.text("#pack li:last-child button"), "Identify")
        self.click("#pack li:last-child button")
        self.assertIn(f"The {look} is a potion of healing.", self.text("#log p"))
        self.load()
        self.assertEqual(self.texts("#pack .name").count("potion of healing"), count)
        self.browser.press(str(len(self.texts("#pack li"))))
        self.assertEqual(self.texts("#pack .name").count("potion of healing"), count - 1)

    def test_a_reload_changes_neither_the_game_nor_its_future(self) -> None:
        def play(reloading: bool) -> list[str]:
            self.click("#new")
            self.play_until("You pick up", "!")
            self.play_until("hits you", "rbkg", "+")
            before = self.state()
            if reloading:
                self.load()
                self.assertEqual(self.texts("#log p"), ["Welcome back."])
                self.assertEqual(self.state(), before)
            self.browser.run("byId('log').replaceChildren()")
            self.play_until("You kill", "rbkg", "+")
            return self.state()

        self.load()
        first = self.state()
        self.assertEqual(play(reloading=True), play(reloading=False))
        self.assertNotEqual(self.text("#health"), first[-1])
        if path := os.environ.get("SCREENSHOT"):
            picture = self.browser.call("Page.captureScreenshot")["data"]
            Path(path).write_bytes(base64.b64decode(picture))
        self.click("#new")
        self.load()
        self.assertEqual(self.state(), first)

    def test_the_stairs_end_the_game(self) -> None:
        self.load()
        self.play_until("You take the stairs", ">", "rbkg", "+")
        end = self.state()
        self.load()
        self.browser.press("h")
        self.assertEqual(self.state(), end)
        self.assertIn("You take the stairs", self.text("#log p"))

    def test_a_damaged_save_is_reported_and_left_until_a_new_game(self) -> None:
        self.load()
        self.browser.run(f"wasm.FS.truncate({SAVE}, 500); sync(false)")
        for _ in range(2):
            self.load()
            self.browser.press("l")
            self.assertRegex(self.text("#problem"), r"cannot be read.*\n/saves/cellar\.json")
            self.assertEqual(self.browser.run(f"wasm.FS.stat({SAVE}).size"), 500)
        self.click("#new")
        self.load()
        self.assertEqual((self.text("#problem"), self.text("#log p")), ("", "Welcome back."))

    def test_a_full_store_is_reported_until_there_is_room(self) -> None:
        self.browser.call("Storage.overrideQuotaForOrigin", origin=self.origin, quotaSize=4096)
        self.load()
        self.assertEqual(self.text("#saved"), "Not saved")
        self.assertIn("refuses to store", self.text("#problem"))
        self.browser.call("Storage.overrideQuotaForOrigin", origin=self.origin)
        self.browser.press("l")
        self.settle()
        self.assertEqual((self.text("#saved"), self.text("#problem")), ("Saved", ""))

    def test_text_from_data_stays_text(self) -> None:
        self.load()
        name = '<img src="x"> &amp; épée'
        patch = {"patch": True, "Name": {"text": name}, "Glyph": {"symbol": "<i>", "color": '">'}}
        mod = json.dumps({"prototypes": {"dagger": patch}})
        self.browser.run(f"wasm.FS.writeFile('/starter/zz.json', {json.dumps(mod)})")
        self.click("#new")
        self.browser.press(str(self.texts("#pack .name").index(name) + 1))
        self.browser.press("l")
        self.assertIn(f"You drop the {name}.", self.texts("#log p"))
        self.assertIn("<i>", self.texts("#map span"))
        self.assertEqual(self.texts("img, i"), [])


class WithSiteDataBlocked(Page):
    preferences = {"profile": {"default_content_setting_values": {"cookies": 2}}}

    def test_the_page_says_so_and_plays_on(self) -> None:
        self.load()
        x, y = self.hero()
        self.browser.press("l")
        self.assertEqual(self.hero(), (x + 1, y))
        self.assertEqual(self.text("#saved"), "Not saved")
        self.assertIn("refuses to store", self.text("#problem"))


if __name__ == "__main__":
    Page.folder = sys.argv.pop(1)
    unittest.main()
