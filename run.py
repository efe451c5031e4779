#!/usr/bin/env python3
"""Install Blind Up into .venv, when that is needed, and run it.

    python3 run.py [blindup's flags]
    python3 run.py test [pytest's arguments]
    python3 run.py install [extras, such as lint test]

This file keeps to syntax that Python 3.6 can read, so that an old Python gets an explanation.
"""

import hashlib
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

OLDEST_PYTHON = (3, 11)
ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def main(arguments: "list[str]") -> None:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(
            f"Blind Up needs Python 3.11 or later, and this is {sys.version.split()[0]}. "
            "Get a newer one from https://www.python.org/downloads/"
        )
    if not has_venv():
        make_venv()
    if arguments[:1] == ["install"]:
        install(*arguments[1:])
    elif arguments[:1] == ["test"]:
        install("test")
        os.chdir(ROOT)
        # Files stay whole and in order, so that a process starts its browser and server once.
        sharing = ["--numprocesses=2", "--dist=loadfile", "--no-loadscope-reorder"]
        become("pytest", *sharing, *arguments[1:])
    else:
        install()
        become("blindup", *arguments)


def has_venv() -> bool:
    """False too for one that was left half made, or whose Python has since been replaced."""
    try:
        check = subprocess.run([PYTHON, "-c", "import pip"], capture_output=True)
    except OSError:
        return False
    return check.returncode == 0


def make_venv() -> None:
    print("Making a place for Blind Up in .venv.", flush=True)
    try:
        import ensurepip  # noqa: F401 (Debian ships venv without it.)
        import venv
    except ImportError:
        sys.exit(
            "This Python has no venv module. On Debian or Ubuntu, install it with: "
            "sudo apt install python3-venv"
        )
    try:
        for stamp in VENV.glob("installed-*"):
            stamp.unlink()
        # One that lacks only pip may be the user's own, so it is mended and not emptied.
        venv.create(VENV, clear=not PYTHON.exists(), symlinks=os.name != "nt", with_pip=True)
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"Could not make {VENV}: {error}")


def install(*extras: str) -> None:
    """Install only when something has changed, so that later starts need no internet."""
    stamps, wanted = [VENV / f"installed-{name}" for name in ("blindup", *extras)], fingerprint()
    if all(stamp.exists() and stamp.read_text() == wanted for stamp in stamps):
        return
    print("Installing Blind Up into .venv. This needs the internet, once.", flush=True)
    project = ["--editable", f".[{','.join(extras)}]" if extras else "."]
    if all(subprocess.call([*installer, *project], cwd=ROOT) for installer in installers()):
        sys.exit("The install failed, for the reason above. Is this computer online?")
    shorten_path_file()
    for stamp in stamps:
        stamp.write_text(wanted)


def shorten_path_file() -> None:
    """The install notes this folder in UTF-8, which Python on Windows may read in its code page.

    The way up from .venv has no accent, whatever the folder is called.
    """
    for pattern in ("Lib/site-packages", "lib/*/site-packages"):
        for path_file in VENV.glob(f"{pattern}/*blindup.pth"):
            path_file.unlink()  # uv may have linked it to its cache.
            path_file.write_text(os.path.relpath(ROOT, path_file.parent) + "\n")


def installers() -> "list[list[str]]":
    """uv is quicker, but reads none of pip's settings, such as a mirror. So pip comes after it."""
    pip = [str(PYTHON), "-m", "pip", "install", "--disable-pip-version-check"]
    # An older wheel beats a newer release that this computer would need a compiler for.
    pip.append("--prefer-binary")
    # Most of the installed files are never imported, and compiling them is half of the wait.
    pip.append("--no-compile")
    uv = shutil.which("uv")
    return [[uv, "pip", "install", "--python", str(PYTHON)], pip] if uv else [pip]


def fingerprint() -> str:
    """Of all that an editable install does not follow: its place, its needs and its catalogues."""
    digest = hashlib.sha256(os.fsencode(ROOT))
    for path in [ROOT / "pyproject.toml", *sorted(ROOT.glob("locale/**/*.po"))]:
        digest.update(os.fsencode(path) + path.read_bytes())
    return digest.hexdigest()


def become(module: str, *arguments: str) -> None:
    # The install compiled nothing, so without a cache every start would compile Django again.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    # -P keeps the current folder off the path, where a clock.py would hide Blind Up's own.
    command = [str(PYTHON), "-P", "-m", module, *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)
    # Windows cannot replace a process. Ctrl-C reaches the child too, and it decides when to end.
    signal.signal(signal.SIGINT, lambda *_: None)
    sys.exit(subprocess.call(command))


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)
