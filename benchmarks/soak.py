"""A very long game over TCP, with 8 observers: uv run python benchmarks/soak.py [TICKS]. Linux only.

The cost of a tick must stay flat and the sidecar under 300 MB. A fifth of the way in, the game is saved and loaded.
"""

import json
import sys
import time
from contextlib import ExitStack
from pathlib import Path

from hosts import dial, listening

TURNS = [
    request
    for zone in ("chapel-alcove", "chapel-entrance")
    for request in (("submitAction", json.dumps({"verb": "move", "targetIds": [zone]})), ("advance", "{}"))
]


def peak_megabytes(pid: int) -> float:
    return int(Path(f"/proc/{pid}/status").read_text().split("VmHWM:")[1].split()[0]) / 1024


def main(ticks: int) -> None:
    with ExitStack() as stack:
        port, process = stack.enter_context(listening("chapel-threshold"))
        writer, observers = dial(stack, port), [dial(stack, port, role="observer") for _ in range(8)]
        for tenth in range(1, 11):
            started = time.perf_counter()
            for tick in range(ticks // 10):
                last = writer.call(*TURNS[tick % 4])
                for observer in observers:
                    observer.read()
            each = (time.perf_counter() - started) / (ticks // 10)
            print(
                f"{tenth * ticks // 10:>10,} ticks{each * 1e6:8.0f} µs each{peak_megabytes(process.pid):8.0f} MB",
                flush=True,
            )
            if tenth == 2:
                started = time.perf_counter()
                save = json.loads(writer.call("save", "{}"))["result"]["serialized"]
                saved = time.perf_counter()
                loaded = writer.call("load", json.dumps({"serialized": save}))
                times = (
                    f"saved in {(saved - started) * 1e3:.0f} ms, loaded in {(time.perf_counter() - saved) * 1e3:.0f} ms"
                )
                print(f"{len(save) / 2**20:.1f} MiB {times}")
                assert json.loads(loaded)["params"]["hash"] == json.loads(last)["result"]["hash"]
                for observer in observers:
                    observer.read()


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 1_000_000)
