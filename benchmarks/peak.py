"""Run a command, and write its peak memory in MB to a file. Usage: peak.py FILE COMMAND..."""

import resource
import subprocess
import sys
from pathlib import Path

subprocess.run(sys.argv[2:], check=True)
per_megabyte = 1e6 if sys.platform == "darwin" else 1e6 / 1024
Path(sys.argv[1]).write_text(
    f"{resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / per_megabyte:.0f}"
)
