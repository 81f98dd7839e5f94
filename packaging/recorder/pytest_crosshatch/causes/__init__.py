"""One module for each way in which pytest and unittest skip a test."""
