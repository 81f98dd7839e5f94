"""Places in the suite's source, and the ways to find them."""
