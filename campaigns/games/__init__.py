"""What each game adds to the pages: its words, its rules page and its demo."""
