"""The development server, which reloads on each change to the code and, unlike Django's own, serves sockets."""

from typing import Any

from django.core.management.commands import runserver
from django.utils import autoreload

from campaigns.api.squeezing import Squeezing
from campaigns.hosting import addresses, database, folder, ports
from campaigns.hosting.server import TableServer


class Command(runserver.Command):
    addr: str
    port: str

    def inner_run(self, *args: Any, **options: Any) -> None:
        autoreload.raise_last_exception()
        with folder.locked("stop it first, or give this one its own folder with --data"):
            self.check()
            database.upgrade()  # Squeezing reads the host's key from it.

            from campaigns.asgi import application

            sockets = ports.listen(self.addr, int(self.port))
            self.stdout.write(f"Bloodied is at {addresses.base_url()}. Press Ctrl+C to stop it.")
            TableServer(application, sockets, Squeezing()).run()
