"""Games and boards turned into the scenes that `view` draws."""
