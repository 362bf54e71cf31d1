import subprocess
import sys

from django.core.management.base import BaseCommand


class Command(BaseCommand):
    """The tests are pytest's, which Django's own runner would not find."""

    def run_from_argv(self, argv: list[str]) -> None:
        sys.exit(subprocess.call([sys.executable, "-m", "pytest", *argv[2:]]))
