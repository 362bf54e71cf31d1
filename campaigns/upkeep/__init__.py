"""What a server does for its data: backups, restores and the rounds that make them."""
