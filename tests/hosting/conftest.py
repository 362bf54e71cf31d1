import shutil
from pathlib import Path

import pytest

from campaigns.upkeep import backups
from tests.releases.record import HERE


@pytest.fixture
def database(settings, tmp_path):
    """One that was played in, in a data folder of its own."""
    settings.DATA_DIR = tmp_path / "data"
    settings.DATA_DIR.mkdir()
    return Path(shutil.copy(HERE / "1.0.0" / "database.sqlite3", backups.database_file()))
