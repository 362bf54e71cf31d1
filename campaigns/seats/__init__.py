"""Who may come to a campaign, and by which link."""
