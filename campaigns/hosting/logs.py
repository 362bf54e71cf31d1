"""Logging that can be pasted into a bug report."""

import logging
import re
from asyncio import CancelledError

SECRET_IN_PATH = re.compile(r"(/(?:host|link)/)[^\s'\"]+")


def is_a_fault(record: logging.LogRecord) -> bool:
    """A request that is cut short as the server stops is not one."""
    return not (record.exc_info and isinstance(record.exc_info[1], CancelledError))


class DiscreetFormatter(logging.Formatter):
    """Django and Daphne name the path of a failed request, and a link's path is its secret."""

    def __init__(self) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")

    def format(self, record: logging.LogRecord) -> str:
        return SECRET_IN_PATH.sub(r"\1[hidden]", super().format(record))
