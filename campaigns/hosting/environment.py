"""Settings read from environment variables, with a plain sentence for each that is wrong."""

import os
import re
from importlib.util import find_spec
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from typing import Any

import dj_database_url
from platformdirs import user_data_path

DATABASE_FILE = "bloodied.sqlite3"
WAITING_PUSHES = 10_000
PRAGMAS = (
    "fullfsync=ON",  # On macOS, a plain fsync leaves the data in the drive's cache.
    "journal_mode=WAL",
    "synchronous=FULL",
    "journal_size_limit=8000000",  # The log grows while a backup reads, and would otherwise stay that large.
    "secure_delete=FAST",  # What is erased does not linger in the pages that stay.
)


class HostingError(Exception):
    """Something that the person who runs the server must put right. The text says what, in one sentence."""


def listed(name: str) -> list[str]:
    return [item.strip().lower() for item in os.environ.get(name, "").split(",") if item.strip()]


def data_folder() -> Path:
    chosen = os.environ.get("BLOODIED_DATA")
    return Path(chosen).expanduser().absolute() if chosen else user_data_path("bloodied", appauthor=False)


def public_url() -> str:
    """BLOODIED_URL as a browser would write it in an Origin header, or nothing."""
    url = os.environ.get("BLOODIED_URL", "").strip().rstrip("/").lower()
    if url and not re.fullmatch(r"https?://([a-z0-9._-]+|\[[0-9a-f:]+\])(:\d{1,5})?", url):
        raise HostingError(f"BLOODIED_URL must be an address with no path, such as https://table.example, not {url}.")
    return url.removesuffix(":443" if url.startswith("https") else ":80")


def proxies(default: list[str]) -> list[IPv4Network | IPv6Network]:
    try:
        return [ip_network(proxy, strict=False) for proxy in listed("BLOODIED_PROXIES") or default]
    except ValueError as error:
        raise HostingError(f"BLOODIED_PROXIES must list IP addresses or ranges: {error}.") from error


def database(folder: Path) -> dict[str, Any]:
    if url := _service_url("DATABASE_URL", ("postgresql", "postgres"), driver="psycopg"):
        try:
            return dict(dj_database_url.parse(url, conn_max_age=None, conn_health_checks=True))
        except ValueError as error:
            raise HostingError("DATABASE_URL must look like postgresql://user:password@host:5432/name.") from error
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": folder / DATABASE_FILE,
        # Closing the last connection checkpoints the whole log, so each thread keeps its own open.
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            "init_command": "; ".join(f"PRAGMA {pragma}" for pragma in PRAGMAS),
            "timeout": 5,
            "transaction_mode": "IMMEDIATE",
        },
    }


def channel_layer() -> dict[str, Any]:
    if url := _service_url("REDIS_URL", ("redis", "rediss", "unix"), driver="channels_redis"):
        # The layer waits on Redis for 5 seconds at a time, which is also redis-py's own timeout.
        hosts = [{"address": url, "socket_timeout": 15, "socket_connect_timeout": 2}]
        config = {"hosts": hosts, "prefix": "bloodied", "capacity": WAITING_PUSHES}
        return {"BACKEND": "channels_redis.core.RedisChannelLayer", "CONFIG": config}
    return {"BACKEND": "channels.layers.InMemoryChannelLayer", "CONFIG": {"capacity": WAITING_PUSHES}}


def _service_url(name: str, schemes: tuple[str, ...], driver: str) -> str:
    url = os.environ.get(name, "")
    if url and url.partition("://")[0] not in schemes:
        raise HostingError(f"{name} must begin with {schemes[0]}://, or be unset.")
    if url and not find_spec(driver):
        raise HostingError(f"{name} is set, but its driver is missing: install Bloodied with the extra [cluster].")
    return url
