"""A campaign as it is stored: its snapshots, its log, and writing to both."""
