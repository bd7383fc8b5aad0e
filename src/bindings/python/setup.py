"""Compiles kindred into the package. cffi's declarations are cut from the public headers, so to
bind one more function is just to call `lib.kin_...`."""
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext
from setuptools.command.sdist import sdist

HERE = Path(__file__).resolve().parent
# An sdist carries its own copy of the library.
ROOT = HERE / "library" if (HERE / "library").is_dir() else HERE.parents[2]

DECLARED = """
typedef ... kin_schema;
#define KIN_NO_BACKUPS ...
#define KIN_MAX_BACKUPS ...
#define KIN_ANY_DEPTH ...
#define KIN_MAX_SPAWN ...
"""

# A call through cffi costs by the argument, so the commonest reads take just two.
READER = """
typedef struct py_reader {
    kin_world **world; /* which points to NULL once it is closed */
    const kin_path *path;
    kin_type type; /* what the reads below expect; a load outdates it */
} py_reader;
"""

HELPERS = """
static bool py_has(const py_reader *r, kin_subject subject) {
    kin_value found;
    return *r->world && kin_path_get(*r->world, subject, r->path, &found) == KIN_OK;
}

static bool py_current(const py_reader *r) {
    kin_path_info info;
    return *r->world && !kin_path_describe(*r->world, r->path, &info) && info.type == r->type;
}

/* From these four, INT64_MIN, NaN, NULL and -1 send the caller the long way. */
static int64_t py_read_int(const py_reader *r, kin_subject subject) {
    int64_t v;
    return py_current(r) && !kin_path_get_int(*r->world, subject, r->path, &v) ? v : INT64_MIN;
}

static double py_read_real(const py_reader *r, kin_subject subject) {
    double v;
    return py_current(r) && !kin_path_get_real(*r->world, subject, r->path, &v) ? v : NAN;
}

static const char *py_read_text(const py_reader *r, kin_subject subject) {
    const char *v;
    return py_current(r) && !kin_path_get_text(*r->world, subject, r->path, &v) ? v : NULL;
}

static int64_t py_read_rows(const py_reader *r, kin_subject subject, const void **rows) {
    kin_value v;
    bool found = py_current(r) && !kin_path_get(*r->world, subject, r->path, &v);
    return found ? (int64_t)kin_value_rows(*r->world, &v, rows) : -1;
}

/* A bytes object's contents are aligned for any value. */
static size_t py_rows(const kin_world *world, kin_type type, const char *bytes, const void **rows) {
    return kin_value_rows(world, &(kin_value){type, bytes}, rows);
}

/* To release the interpreter's lock takes longer than most calls do, so only a save does it. */
static kin_status py_save(kin_world *world, const kin_save_desc *desc) {
    PyThreadState *thread = PyEval_SaveThread();
    kin_status status = kin_save_with(world, desc);
    PyEval_RestoreThread(thread);
    return status;
}
#undef Py_BEGIN_ALLOW_THREADS
#undef Py_END_ALLOW_THREADS
#define Py_BEGIN_ALLOW_THREADS {
#define Py_END_ALLOW_THREADS }
"""

CALLS = """
bool py_has(const py_reader *, kin_subject);
int64_t py_read_int(const py_reader *, kin_subject);
double py_read_real(const py_reader *, kin_subject);
const char *py_read_text(const py_reader *, kin_subject);
int64_t py_read_rows(const py_reader *, kin_subject, const void **);
size_t py_rows(const kin_world *, kin_type, const char *, const void **);
kin_status py_save(kin_world *, const kin_save_desc *);
extern "Python" {
    void py_hook(kin_world *, kin_subject, kin_event, const kin_value *, void *);
    void py_moved(kin_world *, kin_entity, kin_place, kin_place, void *);
    bool py_allows(const kin_world *, kin_proto, void *);
    kin_visit py_visit(kin_world *, kin_entity, void *);
    bool py_write(void *, const char *, size_t);
    kin_status py_migrate(kin_world *, const kin_world *, uint32_t, void *);
}
"""


def read(*paths: Path) -> str:
    return "".join(path.read_text(encoding="utf-8") for path in paths)


def declarations() -> str:
    """What the package's code names in the headers, after all that it needs."""
    headers = read(*sorted((ROOT / "include").rglob("*.h")))
    headers = re.sub(r"/\*.*?\*/", "", headers, flags=re.S)
    known: dict[str, str] = {}
    for text in re.findall(r"^(?:KIN_API|typedef) (?:[^;{]|\{[^}]*\})*;", headers, re.M):
        name = re.findall(r"(\w+)[(;]", re.sub(r"\{.*\}", "", text, flags=re.S))[0]
        constants = re.findall(r"KIN_\w+", text) if text.startswith("typedef enum") else []
        known.update(dict.fromkeys([name, *constants], text.removeprefix("KIN_API ")))
    known.pop("kin_schema", None)

    chosen: list[str] = []

    def choose_within(text: str) -> None:
        for name in re.findall(r"\b(?:kin|KIN)_\w+", text):
            declaration = known.pop(name, None)
            if declaration:
                choose_within(re.sub(r"KIN_\w+", "", declaration))
                chosen.append(declaration)

    choose_within(read(*sorted((HERE / "kindred").glob("*.py"))) + READER + CALLS)
    return "\n".join(dict.fromkeys(chosen))


def pkg_config(*arguments: str) -> list[str] | None:
    try:
        command = [os.environ.get("PKG_CONFIG", "pkg-config"), *arguments]
        return shlex.split(subprocess.check_output(command, text=True, stderr=subprocess.DEVNULL))
    except (OSError, subprocess.CalledProcessError):
        return None


class BuildNative(build_ext):  # type: ignore[misc]
    def build_extension(self, extension: Extension) -> None:
        from cffi import FFI

        ffi = FFI()
        ffi.cdef(DECLARED + declarations() + READER + CALLS)
        ffi.set_source(extension.name, "#include <kindred/reflect.h>\n" + READER + HELPERS)
        glue = Path(self.build_temp, "native.c")
        glue.parent.mkdir(parents=True, exist_ok=True)
        ffi.emit_c_code(str(glue))

        zstd = ["libzstd"] if pkg_config("--exists", "libzstd >= 1.4.0") is not None else []
        extension.sources = [str(glue), str(ROOT / "src/kindred.c")]
        extension.include_dirs = [str(ROOT / "include"), str(ROOT / "src")]
        extension.define_macros = [("KIN_HAVE_ZSTD", "1")] if zstd else []
        extension.extra_compile_args = pkg_config("--cflags", "libcjson", "libxxhash", *zstd) or []
        extension.extra_link_args = pkg_config("--libs", "libcjson", *zstd) or ["-lcjson"]
        if sys.platform == "linux":  # so that it never calls into another kindred in the process
            extension.extra_link_args += ["-lm", "-Wl,-Bsymbolic"]
        self.force = True  # setuptools does not see the files that kindred.c includes
        super().build_extension(extension)


class SdistWithLibrary(sdist):  # type: ignore[misc]
    def make_release_tree(self, base_dir: str, files: list[str]) -> None:
        super().make_release_tree(base_dir, files)
        library = Path(base_dir, "library")
        shutil.copytree(ROOT / "include", library / "include")
        for folder in set(re.findall(r'#include "(\w+)/', read(ROOT / "src/kindred.c"))):
            shutil.copytree(ROOT / "src" / folder, library / "src" / folder)
        shutil.copy(ROOT / "src/kindred.c", library / "src")


setup(
    version=re.findall(r'#define KIN_VERSION "(.*)"', read(ROOT / "include/kindred.h"))[0],
    ext_modules=[Extension("kindred._native", [])],
    cmdclass={"build_ext": BuildNative, "sdist": SdistWithLibrary},
)
