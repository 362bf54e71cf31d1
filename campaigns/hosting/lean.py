"""Loading Daphne without the parts that this server never uses, which cost memory and start-up time."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

# Twisted and Autobahn do without each of these if it cannot be imported.
UNUSED = (
    "OpenSSL",  # A proxy does the TLS.
    "autobahn.nvx",  # Native code for reading what clients send. It loads a C parser, and pages send next to nothing.
)


@contextmanager
def without_unused_parts() -> Iterator[None]:
    hidden = [name for name in UNUSED if name not in sys.modules]
    sys.modules.update(dict.fromkeys(hidden))  # type: ignore[arg-type]
    try:
        yield
    finally:
        for name in hidden:
            del sys.modules[name]
