"""The survey of random boards."""
