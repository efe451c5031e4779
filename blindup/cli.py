"""The `blindup` command. Django is loaded late, because the flags decide its settings."""

import argparse
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from uuid import uuid4

from blindup import __version__, folders, greeting, startup
from blindup.hosting import disk

_HIGHEST_PORT = 65_535
# Each runs the management command of its name, and exits: what it takes, and what it does.
_COMMANDS = {
    "purge": ("", "delete the expired games and the old copies"),
    "backup": ("FILE", "copy every game and club to a file, even while serving"),
    "restore": ("FILE", "replace every game and club with a backup's, even while serving"),
    "clubs": ("", "list the clubs"),
    "club-key": ("CODE", "make a new secretary's key for a club"),
}


def main(arguments: Sequence[str] | None = None) -> None:
    options = _parser().parse_intermixed_args(arguments)
    if options.data_dir:
        os.environ["BLINDUP_DATA_DIR"] = options.data_dir
    try:
        with suppress(KeyboardInterrupt):
            if options.command:
                _run(options.command, options.argument)
            else:
                _serve(options.host, options.port, open_browser=not options.no_browser)
    except startup.CannotStart as reason:
        sys.exit(f"blindup: {reason}")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="blindup",
        description="Plan a poker night and run one clock on the laptop, the TV and every phone.",
        epilog="commands:\n"
        + "\n".join(
            f"  {f'{name} {takes}':<20}{does}" for name, (takes, does) in _COMMANDS.items()
        ),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    add = parser.add_argument
    add("command", nargs="?", choices=_COMMANDS, help="with none, it serves")
    add("argument", nargs="?", help=argparse.SUPPRESS)
    add("--host", default="0.0.0.0", help="the address to listen on (default: all interfaces)")
    add("--port", default=8000, type=_port, help="the port to listen on (default: 8000)")
    add("--data-dir", metavar="FOLDER", help="where games are kept (default: your data folder)")
    add("--no-browser", action="store_true", help="do not open the browser")
    add("--version", action="version", version=f"blindup {__version__}")
    return parser


def _port(text: str) -> int:
    with suppress(ValueError):
        if 1 <= (port := int(text)) <= _HIGHEST_PORT:
            return port
    # Not argparse's own error, which would bury this line under the usage.
    sys.exit(f"blindup: The port must be a number from 1 to {_HIGHEST_PORT}, not {text!r}.")


def _serve(host: str, port: int, *, open_browser: bool) -> None:
    try:
        interface = startup.free_interface(host, port)
    except startup.PortInUse as taken:
        if not open_browser or taken.version_there() != __version__:
            raise
        # Without the owner's key: any program could have given that answer.
        url = greeting.urls_of(taken.interface, port).local
        print(f"Blind Up is already running, at {url}", flush=True)
        greeting.open_browser(url, wait=True)
        return
    _prepare_django(recover=True)

    from django.conf import settings

    from blindup.hosting import owner
    from computer import notices, upkeep

    def greet() -> None:
        urls = greeting.urls_of(interface, port, settings.PUBLIC_URL)
        if owner.exists():
            urls = replace(urls, local=urls.local + notices.owners_path())
        greeting.show(urls, notices.for_the_console())
        if open_browser:
            greeting.open_browser(urls.local)

    with upkeep.running():
        startup.serve(interface, port, when_ready=greet)


def _run(command: str, argument: str | None) -> None:
    takes, _does = _COMMANDS[command]
    if bool(takes) != bool(argument):
        raise startup.CannotStart(f"Use it like this: blindup {command} {takes}".strip())
    # A backup is of the database as it is, since it may be made to go back from an upgrade.
    _prepare_django(migrate=command != "backup")

    from django.core.management import CommandError, call_command

    try:
        call_command(command.replace("-", "_"), *filter(None, [argument]))
    except CommandError as error:
        raise startup.CannotStart(error) from error


def _prepare_django(*, migrate: bool = True, recover: bool = False) -> None:
    import django
    from django.core.exceptions import ImproperlyConfigured
    from django.core.management import CommandError, call_command
    from django.db import Error, connections

    folder = _writable_data_dir()
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "blindup.settings")
    try:
        with startup.loading():
            django.setup()
        if migrate:
            call_command("migrate", verbosity=0, recover=recover)
    except (ImproperlyConfigured, CommandError) as error:
        raise startup.CannotStart(error) from error
    except (Error, OSError) as error:
        if disk.is_to_blame(error, folder):
            raise startup.CannotStart(
                f"The disk is full. Free some space for the data in {folder}."
            ) from error
        cause = " ".join(str(error).split())
        raise startup.CannotStart(f"The database cannot be used: {cause}") from error
    connections.close_all()


def _writable_data_dir() -> Path:
    try:
        # Not `tempfile`, which on Windows tries names without end where it may not write.
        probe = folders.data_dir() / f"probe-{uuid4().hex}"
        probe.touch(exist_ok=False)
        probe.unlink()
    except OSError as error:
        folder = os.environ.get("BLINDUP_DATA_DIR") or folders.usual_data_dir()
        cause = "it is a file" if isinstance(error, FileExistsError) else error.strerror
        raise startup.CannotStart(
            f"Cannot write to the data folder {folder} ({cause}). Choose another with --data-dir."
        ) from error
    return probe.parent
