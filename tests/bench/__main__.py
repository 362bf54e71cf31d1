"""Times Bloodied beside the bare stack, in one run.

python -m tests.bench [taps] [burdened] [phone] [features] [history] [neighbours] [busy] [commands] [convention]

BLOODIED_BENCH_ENTRIES sets the length of the old campaigns' logs, for a quick trial.
"""

import os
import platform
import sys
import tempfile
from pathlib import Path

from tests.bench import burdened, busy, commands, convention, features, history, neighbours, phone, taps

IN_ORDER = (taps, burdened, phone, features, history, neighbours, busy, commands, convention)
PARTS = {part.__name__.rpartition(".")[2]: part for part in IN_ORDER}

print(f"Python {platform.python_version()}, {platform.system()} {platform.machine()}, {os.cpu_count()} cores")
for name in sys.argv[1:] or PARTS:
    print(f"\n## {PARTS[name].__doc__.splitlines()[0]}\n")
    with tempfile.TemporaryDirectory() as folder:
        PARTS[name].run(Path(folder))
