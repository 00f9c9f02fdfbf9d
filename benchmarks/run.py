"""Every benchmark, or those named: uv run python benchmarks/run.py [NAME ...]. Use an idle machine."""

import subprocess
import sys
from pathlib import Path

NAMES = ("library", "turns", "commands", "validate", "terminal", "mixer", "match", "referee", "rooms", "soak")

if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - set(NAMES):
        sys.exit(f"There is no benchmark {', '.join(sorted(unknown))}. Choose from: {', '.join(NAMES)}.")
    failed = []
    for name in sys.argv[1:] or NAMES:
        print(f"\n── {name}", flush=True)
        if subprocess.run([sys.executable, Path(__file__).with_name(f"{name}.py")]).returncode:
            failed.append(name)
    sys.exit(f"\nFailed, or short of a target: {', '.join(failed)}" if failed else 0)
