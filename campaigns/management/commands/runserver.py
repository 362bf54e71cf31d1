"""Daphne's development server, which reloads on each change to the code and, unlike Django's, serves sockets."""

from typing import Any

from daphne.management.commands import runserver

from campaigns.hosting import addresses, folder


class Command(runserver.Command):  # type: ignore[misc]
    def inner_run(self, *args: Any, **options: Any) -> None:
        addresses.listener.host, addresses.listener.port = self.addr, int(self.port)
        with folder.locked("stop it first, or give this one its own folder with --data"):
            super().inner_run(*args, **options)
