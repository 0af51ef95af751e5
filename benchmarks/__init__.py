"""Speeds and evolution scores, against their targets. `make bench` runs them."""
