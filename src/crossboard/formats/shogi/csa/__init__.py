"""CSA, the Computer Shogi Association's format: `+7776FU`, `T12`, `%TORYO`."""
