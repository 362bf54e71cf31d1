"""Loading Daphne without the parts that this server never uses, which cost memory and start-up time."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def without_unused_parts() -> Iterator[None]:
    # Autobahn's native code for reading what clients send loads a C parser, and pages send next to nothing.
    os.environ.setdefault("AUTOBAHN_USE_NVX", "0")
    # A proxy does the TLS, and Twisted does without it when this import fails.
    sys.modules["OpenSSL"] = None  # type: ignore[assignment]
    try:
        yield
    finally:
        del sys.modules["OpenSSL"]
