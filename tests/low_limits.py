"""The command line with lower limits, since a game past the true ones takes long to make."""

import sys
from importlib import import_module
from importlib.util import find_spec, module_from_spec

LOW_LIMITS = {"MAX_PLIES": 100_000, "MAX_ITEMS": 500_000, "MAX_GAME_BYTES": 16 * 2**20}

if __name__ == "__main__":
    # Compiled modules copy the limits as they are imported, so those are set before the package is.
    spec = find_spec("crossboard")
    package = sys.modules["crossboard"] = module_from_spec(spec)
    vars(import_module("crossboard.limits")).update(LOW_LIMITS)
    spec.loader.exec_module(package)
    import_module("crossboard.cli").main()
