#!/usr/bin/env python
"""Django's command line, with Bloodied's own commands: serve, links, backup, restore and undelete."""

from campaigns.cli import manage

if __name__ == "__main__":
    manage()
