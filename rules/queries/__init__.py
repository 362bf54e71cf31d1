"""Questions about a table, which change nothing."""
