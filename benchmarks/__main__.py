"""Every benchmark, or those that are named. The exit status is 1 if any misses a target."""

import importlib
import pkgutil
import sys

import benchmarks

if __name__ == "__main__":
    names = sys.argv[1:] or [each.name for each in pkgutil.iter_modules(benchmarks.__path__) if each.name != "__main__"]
    missed = []
    for name in names:
        print(f"\n== {name}", flush=True)
        if importlib.import_module(f"benchmarks.{name}").main():
            missed.append(name)
    sys.exit(f"\nMissed a target: {', '.join(missed)}" if missed else 0)
