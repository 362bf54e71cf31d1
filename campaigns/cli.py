"""The `bloodied` command. Its subcommands are Django management commands, so manage.py has them too."""

import argparse
import io
import os
import signal
import sys

from campaigns import __version__
from campaigns.hosting import interpreter
from campaigns.hosting.environment import HostingError

COMMANDS = {
    "serve": "start the server",
    "links": "print the host's link and each campaign's links",
    "backup": "copy the database, even while the server runs",
    "restore": "list the backups, or go back to one",
    "import": "make a campaign from an exported one, however large",
    "undelete": "list the deleted campaigns, or bring one back",
    "erase": "list the deleted campaigns, or remove one for good",
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="bloodied", description="A live tracker of hit points for your table.")
    parser.add_argument("--version", action="version", version=__version__)
    commands = parser.add_subparsers(title="commands", dest="command", metavar="COMMAND")
    for name, summary in COMMANDS.items():
        commands.add_parser(name, help=summary)
    if parser.parse_args(sys.argv[1:2]).command:
        manage()
    else:
        parser.print_help()


def manage() -> None:
    """Run any management command."""
    # The settings need the data folder, and Django reads them before it reads a command's options.
    early = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
    early.add_argument("--data")
    options, arguments = early.parse_known_args()
    if options.data:
        os.environ["BLOODIED_DATA"] = options.data
    os.environ["DJANGO_SETTINGS_MODULE"] = "campaigns.settings"
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A campaign's name may be in a script that the console lacks.
        sys.stdout.reconfigure(errors="replace", line_buffering=True)
    # Being told to stop is like Ctrl+C, after which a command clears up. The server sets a handler of its own.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    if arguments[:1] == ["serve"]:
        interpreter.collect_seldom()

    from django.core.management import execute_from_command_line

    try:
        if arguments and arguments[0] not in COMMANDS:
            from campaigns.hosting import folder

            folder.create()  # Django's own commands expect to be able to open the database.
        execute_from_command_line([sys.argv[0], *arguments])
    except HostingError as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit(130)
