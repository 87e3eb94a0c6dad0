import argparse
import importlib
import json
import sys

from bot import collector

WITH_PEER = ("timers", "dice", "forecast", "sheltered", "journey", "commands")
ALONE = ("handlers", "growth", "advance", "idle", "punctuality", "crowding", "stalls", "agreement")


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(WITH_PEER + ALONE))
    parser.add_argument("--json", action="store_true", help="print one object, for scripts")
    options = parser.parse_args()
    if unknown := set(options.names) - {*WITH_PEER, *ALONE}:
        parser.error(f"no benchmark is called {', '.join(sorted(unknown))}")
    results = {}
    for name in options.names or WITH_PEER + ALONE:
        try:
            benchmark = importlib.import_module(f"tests.benchmarks.{name}")
        except ModuleNotFoundError as missing:
            sys.exit(f'{name} needs {missing.name}. Run: pip install -e ".[dev,bench]"')
        collector.relax()  # as `hazardbot run` does; the peer gains from it too
        results[name] = benchmark.measure()
        if not options.json:
            print(f"{name}: {benchmark.__doc__.splitlines()[0]}")
            for key, value in results[name].items():
                print(
                    f"    {key}: {value:,.4g}"
                    if isinstance(value, float)
                    else f"    {key}: {value}"
                )
    if options.json:
        print(json.dumps(results))


if __name__ == "__main__":
    main()
