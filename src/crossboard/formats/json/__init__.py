"""JSON as a container, which may hold PCN of either edition, or JKF."""
