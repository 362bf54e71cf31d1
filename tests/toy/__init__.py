"""Lanternfall, an invented game. It shows that a game is one folder of rules and one bundle, and is a pattern for one.

`python -m tests.toy serve` runs Bloodied with it.
"""
