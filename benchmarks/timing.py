"""CPU time, of a call and of a whole process."""

import os
import subprocess
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass

# A process inherits its parent's peak memory, so a small one starts the command and reports on it.
_METER = """
import resource, subprocess, sys
status = subprocess.run(sys.argv[1:]).returncode
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(f"\\n{status} {used.ru_utime + used.ru_stime} {used.ru_maxrss}")
"""


@dataclass(frozen=True)
class Process:
    seconds: float
    megabytes: float
    printed: str


def seconds(work: Callable[..., object], *arguments: object) -> float:
    began = time.process_time()
    work(*arguments)
    return time.process_time() - began


def process(*words: object, statuses: tuple[int, ...] = (0,)) -> Process:
    """Run Python with these arguments. It may keep its bytecode, as an installed program does."""
    command = [sys.executable, *map(str, words)]
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    done = subprocess.run([sys.executable, "-c", _METER, *command], env=environment, capture_output=True, text=True)
    printed, _, report = done.stdout.rstrip().rpartition("\n")
    status, spent, peak = report.split()
    if int(status) not in statuses or "Traceback" in done.stderr:
        raise RuntimeError(f"{' '.join(command)} ended with status {status}:\n{done.stderr}")
    return Process(float(spent), int(peak) * (1 if sys.platform == "darwin" else 1024) / 1e6, printed)
