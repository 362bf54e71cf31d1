"""How a hit comes about: attacks, saves and checks, and what lands after them."""
