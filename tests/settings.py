"""The product's settings, kept away from the developer's own data folder and services."""

import atexit
import os
import shutil
import tempfile

for name in [name for name in os.environ if name.startswith("BLOODIED_") and not name.startswith("BLOODIED_TEST_")]:
    del os.environ[name]
for name in ("DATABASE_URL", "REDIS_URL"):
    os.environ[name] = os.environ.get(f"BLOODIED_TEST_{name}", "")
os.environ["BLOODIED_DATA"] = tempfile.mkdtemp(prefix="bloodied-tests-")
atexit.register(shutil.rmtree, os.environ["BLOODIED_DATA"], ignore_errors=True)

from campaigns.settings import *  # noqa: E402, F403
from campaigns.settings import DATA_DIR, DATABASES  # noqa: E402

EXTRA_HOSTS = ["testserver", "table.test"]
if not os.environ["DATABASE_URL"]:
    # A file, as in real use: threads that share a database in memory fail at once instead of waiting their turn.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}
