"""Turns, rounds and the clock."""
