"""The least that a row tool written in Python can do: read each line, and write it again."""

import json
import sys

for line in sys.stdin:
    sys.stdout.write(json.dumps(json.loads(line)) + "\n")
