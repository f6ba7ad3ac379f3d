"""Print how `ct-estimate --min-fit 0.01` judges the colour scales of real design systems.

The scales are only measured on. Install them in any folder first, with the command in INSTALL.
"""

import argparse
import json
import random
import subprocess
from pathlib import Path

import numpy as np

import colortools
from markdown import print_table

INSTALL = (
    "npm install --ignore-scripts --legacy-peer-deps tailwindcss@3.4.17 material-colors@1.2.6 "
    "@chakra-ui/theme@3.4.10 @radix-ui/colors@3.0.0 open-color@1.9.1 @carbon/colors@11.63.0 "
    "@ant-design/colors@8.0.1 @primer/primitives@7.17.1"
)
GATE = 0.01
# For each system, a JavaScript expression for an object that has each scale under its name.
SYSTEMS = {
    "Tailwind": "require('tailwindcss/colors')",
    "Material": "require('material-colors')",
    "Chakra": "require('./node_modules/@chakra-ui/theme/dist/cjs/foundations/colors.cjs')",
    "Radix": "require('@radix-ui/colors')",
    "Open Color": "require('open-color/open-color.json')",
    "Carbon": "require('@carbon/colors').colors",
    "Ant Design": "require('@ant-design/colors').presetPalettes",
    "Primer": "require('@primer/primitives/dist/json/colors/light.json').scale",
}
# Two scales are of another hue if the names of both are here, two or more places apart.
HUES = ["red", "orange", "yellow", "green", "teal", "blue", "purple", "pink"]

# A step is the name of its scale, its number and its colour.
Step = tuple[str, str, str]


def steps_of(expression: str, folder: Path) -> list[Step]:
    script = f"const all = {expression}; console.log(JSON.stringify(all.default ?? all))"
    printed = subprocess.run(["node", "-e", script], cwd=folder, capture_output=True, check=True)
    steps = []
    for name, scale in json.loads(printed.stdout).items():
        name = name.removesuffix("Dark")  # Radix's dark scales have the light ones' names
        if isinstance(scale, str):
            continue
        for key, color in scale.items() if isinstance(scale, dict) else enumerate(scale):
            number = str(key).removeprefix(name)
            is_opaque_hex = isinstance(color, str) and color.startswith("#") and len(color) == 7
            if number.isdigit() and is_opaque_hex:
                steps.append((name, number, color))
    return steps


def misfiled(steps: list[Step]) -> list[Step]:
    """File each step of a hue under another hue of the same system, keeping its number."""
    chance = random.Random(0)
    hues = [hue for hue in HUES if any(name == hue for name, _, _ in steps)]

    def are_apart(first: str, second: str) -> bool:
        places = abs(HUES.index(first) - HUES.index(second))
        return min(places, len(HUES) - places) > 1

    return [
        (chance.choice([hue for hue in hues if are_apart(hue, name)]), number, color)
        for name, number, color in steps
        if name in hues
    ]


def judged(steps: list[Step]) -> list[dict]:
    rows = [{"name": f"{name}-{number}", "hex": color} for name, number, color in steps]
    return colortools.estimate(rows, min_fit=GATE)


def share_flagged(results: list[dict]) -> str:
    return f"{np.mean([result['fits'] is False for result in results]):.1%}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, epilog=INSTALL)
    parser.add_argument("folder", type=Path, help="where the packages were installed")
    folder, rows = parser.parse_args().folder, []
    for system, expression in SYSTEMS.items():
        steps = steps_of(expression, folder)
        results = judged(steps)
        errors = [result["delta_e"] for result in results if result["delta_e"] is not None]
        rows.append(
            {
                "system": system,
                "steps": len(steps),
                "judged": f"{np.mean([result['fit'] is not None for result in results]):.0%}",
                "flagged": share_flagged(results),
                "stopped under another hue": share_flagged(judged(misfiled(steps))),
                "error": f"{np.mean(errors):.1f}",
            }
        )
    print_table(rows)


if __name__ == "__main__":
    main()
