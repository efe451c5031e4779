"""What the settings take from the machine they run on."""

import os
from pathlib import Path

from platformdirs import user_data_path

PACKAGE_DIR = Path(__file__).resolve().parent


def bundled(name: str) -> Path:
    """A folder that a wheel holds inside the package, and a checkout beside it."""
    inside = PACKAGE_DIR / name
    return inside if inside.is_dir() else PACKAGE_DIR.parent / name


def usual_data_dir() -> Path:
    return user_data_path("blindup", appauthor=False)


def data_dir() -> Path:
    chosen = os.environ.get("BLINDUP_DATA_DIR")
    folder = Path(chosen).expanduser() if chosen else usual_data_dir()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder
