"""PyTorch's test framework, and the suites that are built on it."""
