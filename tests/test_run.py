"""run.py's decisions, with pip stood in for. CI runs the real install."""

import ast
import os
import shutil
import site
import subprocess
import sys
from pathlib import Path

import pytest

import run


@pytest.fixture
def installs(tmp_path, monkeypatch):
    """What pip was asked to install, in a project of one file."""
    asked = []
    (tmp_path / ".venv").mkdir()
    (tmp_path / "pyproject.toml").write_text("one")
    monkeypatch.setattr(run, "ROOT", tmp_path)
    monkeypatch.setattr(run, "VENV", tmp_path / ".venv")
    monkeypatch.setattr(run.subprocess, "call", lambda command, cwd: asked.append(command[-1]))
    return asked


def test_a_later_start_installs_nothing(installs, tmp_path):
    run.install()
    (tmp_path / "views.py").touch()
    run.install()
    assert installs == ["."]


@pytest.mark.parametrize("name", ["pyproject.toml", "locale/fr/LC_MESSAGES/django.po"])
def test_new_needs_or_translations_install_again(installs, tmp_path, name):
    run.install()
    (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
    (tmp_path / name).write_text("two")
    run.install()
    assert installs == [".", "."]


def test_installing_for_the_tests_covers_running_too(installs):
    run.install("test")
    run.install()
    run.install("test")
    assert installs == [".[test]"]


def test_a_failed_install_is_tried_again(installs, monkeypatch):
    with monkeypatch.context() as offline:
        offline.setattr(run.subprocess, "call", lambda command, cwd: 1)
        with pytest.raises(SystemExit, match="online"):
            run.install()
    run.install()
    assert installs == ["."]


def test_an_old_python_reads_the_file_and_is_told_why_it_will_not_do(monkeypatch):
    ast.parse(Path(run.__file__).read_text(), feature_version=(3, 6))
    monkeypatch.setattr(sys, "version_info", (3, 9, 2))
    with pytest.raises(SystemExit, match=r"needs Python 3\.11 or later"):
        run.main([])


def test_a_python_without_venv_is_told_what_to_install(installs, monkeypatch):
    monkeypatch.setitem(sys.modules, "ensurepip", None)
    with pytest.raises(SystemExit, match="apt install python3-venv"):
        run.make_venv()


def test_several_extras_are_installed_at_once(installs):
    run.install("lint", "test")
    run.install("test")
    assert installs == [".[lint,test]"]


@pytest.mark.parametrize(
    ("uv", "status", "tried"), [(None, 0, [1]), ("uv", 0, [0]), ("uv", 1, [0, 1])]
)
def test_uv_installs_where_it_is_present_and_pip_when_it_fails(
    installs, monkeypatch, uv, status, tried
):
    def call(command, cwd):
        installs.append(command[0])
        return status if command[0] == "uv" else 0

    monkeypatch.setattr(run.shutil, "which", lambda name: uv)
    monkeypatch.setattr(run.subprocess, "call", call)
    run.install()
    assert installs == [["uv", str(run.PYTHON)][index] for index in tried]


@pytest.mark.parametrize("packages", ["Lib/site-packages", "lib/python3.11/site-packages"])
def test_a_folder_with_accents_is_found_in_any_code_page(installs, monkeypatch, tmp_path, packages):
    root = tmp_path / "Soirée chez Álvaro"
    path_file = root / ".venv" / packages / "_editable_impl_blindup.pth"
    path_file.parent.mkdir(parents=True)
    path_file.write_text(str(root), encoding="utf-8")
    (root / "pyproject.toml").touch()
    monkeypatch.setattr(run, "ROOT", root)
    monkeypatch.setattr(run, "VENV", root / ".venv")
    monkeypatch.setattr(sys, "path", sys.path[:])
    run.install()
    site.addsitedir(str(path_file.parent))
    assert path_file.read_bytes().isascii()
    assert sys.path[-1] == str(root)


@pytest.mark.skipif(os.name == "nt", reason="needs a shell")
@pytest.mark.parametrize(
    ("script", "status", "said"),
    [
        ("import sys; print(sys.argv[1:])", 0, "['--port', '1 2']\n"),
        ("raise SystemExit(1)", 1, "\nPress Return to close. "),
        (None, 1, "python.org/downloads/\nInstall it, and then double-click this file again.\n\nP"),
    ],
)
def test_the_file_for_a_mac_stays_open_unless_all_went_well(tmp_path, script, status, said):
    folder = tmp_path / "Soirée chez Álvaro"
    folder.mkdir()
    launcher = shutil.copy(Path(run.__file__).with_name("Start on a Mac.command"), folder)
    for tool in ("uname", "dirname"):
        (tmp_path / tool).symlink_to(shutil.which(tool))
    if script:
        (tmp_path / "python3").symlink_to(sys.executable)
        (folder / "run.py").write_text(script)
    command, path = [launcher, "--port", "1 2"], {"PATH": str(tmp_path)}
    ended = subprocess.run(command, env=path, input="\n", capture_output=True, text=True)
    assert ended.returncode == status
    assert said in ended.stdout
