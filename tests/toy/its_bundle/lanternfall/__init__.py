"""What Lanternfall brings to the pages."""
