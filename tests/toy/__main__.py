"""Bloodied's command line, as it would be if Lanternfall's two folders stood beside those of the other games."""

from pathlib import Path

import campaigns.games
import rules.games
from campaigns.cli import manage

rules.games.__path__.append(str(Path(__file__).with_name("its_rules")))
campaigns.games.__path__.append(str(Path(__file__).with_name("its_bundle")))
manage()
