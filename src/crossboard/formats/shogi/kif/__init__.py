"""KIF and KI2, which differ only in how they set out moves."""
