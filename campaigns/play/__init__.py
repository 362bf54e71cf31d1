"""The one write path, from a form or a JSON body to a saved command."""
