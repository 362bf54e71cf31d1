from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from campaigns.hosting import database
from campaigns.hosting.environment import HostingError
from campaigns.management.base import HostCommand
from campaigns.upkeep import backups


class Command(HostCommand):
    help = "Copy the database to one file. The server may be running."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", nargs="?", type=Path, help="a new file (default: one among the other backups)")

    def handle(self, *args: Any, file: Path | None, **options: Any) -> str:
        backups.require_sqlite()
        database.require_present()
        if file and file.exists():
            raise HostingError(f"{file} is there already: name a new file.")
        return f"Backed up to {backups.make(backups.Reason.MANUAL, file)}"
