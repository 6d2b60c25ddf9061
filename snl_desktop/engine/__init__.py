"""Exact analysis, simulation and replay."""
