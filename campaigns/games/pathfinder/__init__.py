"""What Pathfinder 1e brings to the pages and the importers."""
