from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from campaigns.hosting import folder
from campaigns.management.base import HostCommand
from campaigns.upkeep import backups, restoring


class Command(HostCommand):
    help = "Go back to a backup, keeping a copy of what it replaces. With no file, list the backups."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", nargs="?", type=Path, help="a path, or a name from the list")

    def handle(self, *args: Any, file: Path | None, **options: Any) -> str:
        backups.require_sqlite()
        if not file:
            names = [f"  {path.name}" for path in backups.existing()] or ["  none yet"]
            return "\n".join([f"Backups in {backups.folder()} (times are UTC):", *names])
        listed = backups.folder() / file
        with folder.locked("stop it before restoring"):
            replaced, links = restoring.restore(listed if listed.exists() and not file.exists() else file)
        done = f"Restored {file}." + (f" What it replaced is in {replaced}" if replaced else "")
        return "\n".join([done, *(links or ["No link that was replaced works again."])])
