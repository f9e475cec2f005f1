"""Positions and moves as arrays, and games as environments, for machine learning."""
