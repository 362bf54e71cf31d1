"""What D&D 5e, in both editions, brings to the pages and the importers."""
