"""The table screen, and the overlay for streams."""
