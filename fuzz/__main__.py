"""Fuzz every parser. Input number N is the same in every run: `--first N --inputs 1` repeats it."""

import argparse
import faulthandler
import sys
import threading
import traceback
from collections import Counter
from pathlib import Path
from random import Random

from crossboard import CrossboardError
from fuzz.targets import WEIGHTS, Target

HANG_SECONDS = 60


def faults_of(target: Target, rng: Random, path: Path) -> list[BaseException]:
    faults: list[BaseException] = []
    # A compiled function that may not raise reports an index out of bounds here.
    sys.unraisablehook = lambda event: faults.append(event.exc_value or Exception(event.err_msg))
    threading.excepthook = lambda event: faults.append(event.exc_value or event.exc_type())
    faulthandler.dump_traceback_later(HANG_SECONDS, exit=True)
    try:
        target(rng, path)
    except CrossboardError:
        pass
    except Exception as error:
        faults.append(error)
    faulthandler.cancel_dump_traceback_later()
    return faults


def kind_of(fault: BaseException) -> str:
    frames = traceback.extract_tb(fault.__traceback__)
    place = f"{Path(frames[-1].filename).name}:{frames[-1].lineno}" if frames else "compiled code"
    return str(fault) if isinstance(fault, AssertionError) else f"{type(fault).__name__} at {place}"


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m fuzz", description=__doc__)
    parser.add_argument("--first", type=int, default=0, help="the number of the first input")
    parser.add_argument("--inputs", type=int, default=100_000)
    parser.add_argument("--findings", type=Path, default=Path("build/findings"))
    names = [target.__name__ for target in WEIGHTS]
    parser.add_argument("--target", choices=names, help="fuzz only this one")
    options = parser.parse_args()
    options.findings.mkdir(parents=True, exist_ok=True)
    current = options.findings / "current"
    print(f"After a crash or a hang, the input is in {current}", flush=True)
    faulthandler.enable()
    weights = {each: n for each, n in WEIGHTS.items() if options.target in (None, each.__name__)}
    counts: Counter[str] = Counter()
    kinds: Counter[str] = Counter()
    for number in range(options.first, options.first + options.inputs):
        rng = Random(number)
        (target,) = rng.choices(list(weights), list(weights.values()))
        counts[target.__name__] += 1
        for fault in faults_of(target, rng, current):
            kinds[kind := kind_of(fault)] += 1
            if kinds[kind] <= 3:
                kept = options.findings / f"{target.__name__}-{number}"
                kept.write_bytes(current.read_bytes())
                print(f"{kept}: {kind}", flush=True)
            if kinds[kind] == 1:
                traceback.print_exception(fault, limit=-4)
    current.unlink(missing_ok=True)
    print(f"{counts.total()} inputs: {', '.join(f'{n} {name}' for name, n in counts.items())}")
    print(f"{kinds.total()} faults", *(f"{n:6} {kind}" for kind, n in kinds.items()), sep="\n")
    return bool(kinds)


if __name__ == "__main__":
    sys.exit(main())
