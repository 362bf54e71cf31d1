from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from campaigns.hosting import database

DJANGO_OPTIONS = (
    "--force-color",
    "--no-color",
    "--pythonpath",
    "--settings",
    "--traceback",
    "--verbosity",
    "--version",
)


class HostCommand(BaseCommand):
    """A command for whoever runs the server, who need not know Django."""

    requires_system_checks = []
    suppressed_base_arguments = set(DJANGO_OPTIONS)

    def create_parser(self, prog_name: str, subcommand: str, **kwargs: Any) -> CommandParser:
        parser = super().create_parser(prog_name, subcommand, **kwargs)
        # Only for the help: campaigns.cli has taken this option before the settings were read.
        parser.add_argument("--data", metavar="DIR", help="the data folder (default: the user's own)")
        return parser

    def execute(self, *args: Any, **options: Any) -> Any:
        with database.plain_errors():
            return super().execute(*args, **options)
