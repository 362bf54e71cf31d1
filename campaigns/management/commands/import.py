from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from campaigns.hosting import database
from campaigns.hosting.environment import HostingError
from campaigns.management.base import HostCommand
from campaigns.problems import Problem
from campaigns.transfer import archive


class Command(HostCommand):
    help = "Make a new campaign from an exported one, however large. The server may be running."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="a .bloodied.json or .bloodied.json.gz file")

    def handle(self, *args: Any, file: Path, **options: Any) -> str:
        database.require_current()
        try:
            with file.open("rb") as opened:
                snapshot = archive.import_campaign(opened, "shared")
        except OSError as error:
            raise HostingError(f"Bloodied cannot read {file} ({error.strerror}).") from error
        except Problem as problem:
            raise HostingError(problem.message) from problem
        return f"{snapshot.name} is now on the host's page."
