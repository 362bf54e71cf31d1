"""The address of the static files, which changes whenever one of them does, so that browsers may keep them for good."""

from hashlib import sha256
from importlib.resources import files
from pathlib import Path

HTMX = Path(str(files("django_htmx")), "static")


def versioned_url(folder: Path) -> str:
    """The version is a folder, not a query, so that it also covers the modules that a script imports."""
    paths = sorted(path for root in (folder, HTMX) for path in root.rglob("*") if path.is_file())
    return f"/static/{sha256(b''.join(path.read_bytes() for path in paths)).hexdigest()[:8]}/"
