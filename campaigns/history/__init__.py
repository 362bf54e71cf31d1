"""Looking back: the log's pages, recaps, experience and refunds."""
