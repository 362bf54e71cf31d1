import sqlite3
import warnings
from typing import Any

from django.core.management.base import BaseCommand, CommandParser
from django.db import DatabaseError

from campaigns.hosting import integrity
from campaigns.hosting.environment import HostingError
from campaigns.upkeep import backups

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
        try:
            return super().execute(*args, **options)
        except (DatabaseError, sqlite3.Error) as error:
            # Django drops a connection that fails while opening, which Python reports from 3.13 on.
            warnings.filterwarnings("ignore", "unclosed database", ResourceWarning)
            reason = str(error).strip().partition("\n")[0]
            if integrity.is_damage(error):
                raise backups.Damaged(reason) from error
            raise HostingError(f"Bloodied cannot use its database: {reason}.") from error
