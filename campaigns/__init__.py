"""Bloodied's Django project and its one app."""

__version__ = "1.0.0"
