"""Run the commands in the docs' console blocks, and put their real output under them.

A test compares each page with `refreshed(page)`, so the output that the docs show stays true.
"""

import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
BLOCK = re.compile(r"(?<=^```console\n).*?(?=^```$)", re.DOTALL | re.MULTILINE)
# A command continues on the next line after a backslash or a pipe.
COMMAND = re.compile(r"^\$ ((?:.*[\\|]\n)*.*)$", re.MULTILINE)
ENVIRONMENT = {
    **{key: value for key, value in os.environ.items() if "COLOR" not in key},
    "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
    "COLUMNS": "100",
}


def refreshed(page: Path) -> str:
    """Return the page's text with fresh output under each of its commands.

    The commands share one temporary folder, which at first holds only a link to `examples`.
    """
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "examples").symlink_to(ROOT / "examples")

        def shown(command: str) -> str:
            done = subprocess.run(
                ["bash", "-c", command],
                cwd=folder,
                env=ENVIRONMENT,
                stdin=subprocess.DEVNULL,
                capture_output=True,
                encoding="utf-8",
            )
            lines = [f"$ {command}", *done.stdout.splitlines(), *done.stderr.splitlines()]
            return "".join(line.rstrip() + "\n" for line in lines)

        text = page.read_text(encoding="utf-8")
        return BLOCK.sub(lambda block: "".join(map(shown, COMMAND.findall(block[0]))), text)


if __name__ == "__main__":
    for page in [Path(name) for name in sys.argv[1:]] or PAGES:
        page.write_text(refreshed(page), encoding="utf-8")
