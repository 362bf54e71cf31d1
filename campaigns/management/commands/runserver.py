"""The development server, which reloads on each change to the code and, unlike Django's own, serves sockets."""

from typing import Any

from django.core.management.commands import runserver
from django.utils import autoreload

from campaigns.hosting import addresses, database, folder, ports
from campaigns.hosting.server import TableServer
from campaigns.keys import host_key


class Command(runserver.Command):
    addr: str
    port: str

    def inner_run(self, *args: Any, **options: Any) -> None:
        autoreload.raise_last_exception()
        with folder.locked("stop it first, or give this one its own folder with --data"):
            self.check()
            database.upgrade()  # The server needs the host's key from it.

            from campaigns.asgi import application

            sockets = ports.listen(self.addr, int(self.port))
            self.stdout.write(f"Bloodied is at {addresses.base_url()}. Press Ctrl+C to stop it.")
            TableServer(application, sockets, host_key()).run()
