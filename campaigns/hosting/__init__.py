"""Running the server: listening, the data folder, and the checks that every request passes first."""
