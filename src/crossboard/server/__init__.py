"""Playing and studying in a browser. Only `crossboard serve` imports it."""
