import signal
import socket
import threading
import webbrowser
from contextlib import ExitStack
from importlib import import_module
from typing import Any

from django.conf import settings
from django.core.management.base import CommandParser
from django.db import connection
from django.db.backends.signals import connection_created

from campaigns.api.squeezing import Squeezing
from campaigns.hosting import addresses, database, folder, interpreter, ports
from campaigns.hosting.environment import HostingError
from campaigns.hosting.server import TableServer
from campaigns.management.base import HostCommand
from campaigns.seats import presence
from campaigns.state.keys import host_key
from campaigns.upkeep import rounds


class Command(HostCommand):
    help = "Start Bloodied, after creating or upgrading its database."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="0.0.0.0", help="the address to listen on (default: every one)")
        parser.add_argument("--port", type=int, help=f"default: {ports.USUAL}, or the next free one")
        parser.add_argument("--no-browser", action="store_true", help="do not open the host's page")

    def handle(self, *args: Any, host: str, port: int | None, no_browser: bool, **options: Any) -> None:
        if port is not None and not 0 <= port <= 65535:
            raise HostingError(f"There is no port {port}: choose one up to 65535.")
        advice = "use that one, or give this one its own folder with --data"
        with ExitStack() as held:
            if database.is_sqlite():
                held.enter_context(folder.locked(advice))
            sockets = [held.enter_context(wire) for wire in self.listen(host, port)]
            rounds.start()
            key, squeezing = host_key(), Squeezing()
            if database.is_sqlite():
                presence.forget_everyone()
            connection.close()
            connection_created.connect(database.close_with_its_thread)

            from campaigns.asgi import application

            import_module(settings.ROOT_URLCONF)  # So that ready means ready.
            server = TableServer(application, sockets, squeezing)
            interpreter.tune()
            for stop in (signal.SIGINT, signal.SIGTERM):
                signal.signal(stop, server.stop)
            self.begin(key, browser=not no_browser)
            server.run()

    def listen(self, host: str, port: int | None) -> list[socket.socket]:
        if port is not None:
            return ports.listen(host, port)
        if settings.PUBLIC_URL:  # That address would lead to whichever program has the usual port.
            return ports.listen(host, ports.USUAL)
        preferred = ports.preferred()
        sockets = ports.listen_where_free(host)
        if (taken := addresses.listener.port) != preferred:
            self.stdout.write(f"Port {preferred} is in use, so Bloodied has moved to {taken} and will stay there.")
        return sockets

    def begin(self, key: str, browser: bool) -> None:
        folder.note_listener()
        link = addresses.host_link(key)
        self.stdout.write(
            "Bloodied is ready. Press Ctrl+C to stop it.\n\n"
            f"  Your link (keep it private):  {link}\n"
            f"  Phones and screens:           {addresses.base_url()}\n"
            f"  Data:                         {settings.DATA_DIR if database.is_sqlite() else 'PostgreSQL'}\n"
        )
        if browser:
            # Some browsers do not return until they are closed.
            threading.Thread(target=webbrowser.open, args=[link], name="browser", daemon=True).start()
