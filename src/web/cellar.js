// Draws the game of cellar.c, and keeps its save in the browser. Text from data reaches the page
// only as textContent or an attribute's value, so it is never read as HTML.
"use strict";

const KIN_OK = 0;
const ENDINGS = ["", "You die.", "You take the stairs, and leave the cellar behind."];
const SAVES = "/saves";

/** @type {Object<string, [number, number]>} */
const STEPS = {
  ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1], ".": [0, 0],
  h: [-1, 0], l: [1, 0], k: [0, -1], j: [0, 1], y: [-1, -1], u: [1, -1], b: [-1, 1], n: [1, 1],
};

/** @type {any} Emscripten's module */
let wasm;
let playing = false, storing = false, flushes = Promise.resolve(), unflushed = 0;

/** @type {(id: string) => HTMLElement} */
const byId = (id) => document.getElementById(id);

/** @type {(name: string, ...args: (number|string)[]) => string} */
const text = (name, ...args) => wasm.ccall(name, "string", args.map((arg) => typeof arg), args);

/** @type {(name: string, ...args: (number|string)[]) => any} */
const json = (name, ...args) => JSON.parse(text(name, ...args));

/** @type {(tag: string, content: string, properties?: object) => HTMLElement} */
const element = (tag, content, properties) =>
  Object.assign(document.createElement(tag), { textContent: content }, properties);

/** @type {(message: string) => void} */
function warn(message) {
  byId("problem").textContent = message;
}

// ---- Storage: kin_save() writes to memory, and IDBFS copies that folder to IndexedDB ----

/** @type {(reading: boolean) => Promise<void>} */
function sync(reading) {
  return new Promise((resolve, reject) => {
    // IDBFS does not pass on a failed write, such as one to a full store, so ask the database.
    const database = wasm.FS.filesystems.IDBFS.dbs[SAVES];
    if (database) database.onabort = database.onerror = (event) => reject(event.target.error);
    wasm.FS.syncfs(reading, (error) => (error ? reject(error) : resolve()));
  });
}

function refused() {
  byId("saved").textContent = "Not saved";
  warn("The browser refuses to store the game. You can play on, but a reload will lose it.");
}

function save() {
  if (wasm._cellar_save() !== KIN_OK) {
    byId("saved").textContent = "Not saved";
    return warn(`The game cannot be saved.\n${text("cellar_error")}`);
  }
  if (!storing) return refused();
  byId("saved").textContent = "Saving";
  unflushed++;
  flushes = flushes.then(async () => {
    if (--unflushed) return; // a later turn's flush takes this one's too
    await sync(false);
    if (!unflushed) byId("saved").textContent = "Saved";
    warn("");
  }).catch(refused);
}

// ---- Drawing ----

/** @type {(glyph: ?{symbol: string, color: string}) => HTMLElement} */
function symbol(glyph) {
  const span = element("span", glyph?.symbol ?? " ");
  span.dataset.color = glyph?.color ?? "";
  return span;
}

/** @type {(x: number, y: number) => HTMLElement} */
function cell(x, y) {
  const span = symbol(json("cellar_cell", x, y, "Glyph"));
  span.title = json("cellar_cell", x, y, "Name")?.text ?? "";
  span.classList.toggle("lit", wasm._cellar_is_lit(x, y) !== 0);
  span.onclick = () => play("cellar_move_toward", x, y);
  return span;
}

/** @type {(index: number, name: {text: string, description: string}) => HTMLElement} */
function item(index, name) {
  const row = element("li", "");
  row.append(
    symbol(json("cellar_item", index, "Glyph")),
    element("span", name.text, { className: "name", title: name.description }),
    element("button", text("cellar_verb", index),
            { disabled: !playing, onclick: () => play("cellar_use", index) }));
  return row;
}

/** @type {(news: string) => void} */
function draw(news) {
  const ending = ENDINGS[wasm._cellar_outcome()];
  playing = !ending;

  const width = wasm._cellar_width(), cells = [];
  for (let y = 0; y < wasm._cellar_height(); y++)
    for (let x = 0; x < width; x++) cells.push(cell(x, y));
  byId("map").style.setProperty("--width", width);
  byId("map").replaceChildren(...cells);

  const { hp, max } = json("cellar_hero", "Health") ?? { hp: 0, max: 0 };
  Object.assign(byId("meter"), { max, value: hp });
  byId("health").textContent = `${hp} / ${max}`;

  const items = [];
  for (let name; (name = json("cellar_item", items.length, "Name")); )
    items.push(item(items.length, name));
  byId("pack").replaceChildren(...items);

  const log = byId("log");
  log.append(...`${news}\n${ending}`.split("\n").filter(Boolean).map((line) => element("p", line)));
  while (log.children.length > 6) log.firstChild.remove();
}

// ---- Commands ----

/** @type {(command: string, ...args: number[]) => void} */
function play(command, ...args) {
  if (!playing) return;
  draw(text(command, ...args));
  save();
}

function newGame() {
  const seed = new URLSearchParams(location.search).get("seed") ?? Math.random() * 2 ** 32;
  playing = false;
  if (wasm._cellar_new(seed >>> 0) !== KIN_OK)
    return warn(`The game cannot start.\n${text("cellar_error")}`);
  warn("");
  byId("log").replaceChildren();
  draw("Find the stairs down.");
  save();
}

async function start() {
  wasm = await loadKindred();
  wasm.FS.mkdir(SAVES);
  wasm.FS.mount(wasm.FS.filesystems.IDBFS, {}, SAVES);
  // A store that could not be read is never written, since it may hold a save.
  storing = await sync(true).then(() => true, () => false);

  if (!wasm.FS.analyzePath(`${SAVES}/cellar.json`).exists) {
    newGame();
  } else if (wasm._cellar_resume() === KIN_OK) {
    draw("Welcome back.");
    byId("saved").textContent = "Saved";
  } else {
    byId("saved").textContent = "Not loaded";
    warn(`Your save cannot be read. It stays as it is until you choose New game.\n${
      text("cellar_error")}`);
  }
  Object.assign(byId("new"), { disabled: false, onclick: newGame });
}

addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.altKey || event.metaKey) return;
  if (Object.hasOwn(STEPS, event.key)) play("cellar_move", ...STEPS[event.key]);
  else if (/^[1-9]$/.test(event.key)) play("cellar_use", event.key - 1);
  else return;
  event.preventDefault();
});

start().catch((error) => {
  byId("saved").textContent = "Not loaded";
  warn(`The game cannot load. It needs WebAssembly, and a web server rather than a file.\n${error}`);
});
