"""One folder for each game. None knows of another, and nothing outside names one."""
