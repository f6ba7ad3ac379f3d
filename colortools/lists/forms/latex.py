r"""LaTeX: \definecolor and its kin, in the models of the xcolor package."""

import re
from collections.abc import Iterator

from colortools.errors import ColortoolsError
from colortools.lists.reading import Numbered, Objects, Reading, Shape, in_chunks, numbered_matches
from colortools.lists.source import Source

_GROUP = r"\s*\{([^{}]*+)\}"
_DEFINITION = re.compile(
    r"\\(?:x?(?:define|provide|prepare)color(set)?|DefineNamedColor\s*\{\w*\})"
    rf"(?:\s*\[\w*\])?{_GROUP * 3}(?(1){_GROUP})"
)
_COMMENT = re.compile(r"(?<!\\)%[^\r\n]*")
# Each model as one that the grammar of a colour knows, and what its numbers run up to.
_MODELS = {
    "rgb": ("rgb", (1, 1, 1)),
    "RGB": ("rgb", (255, 255, 255)),
    "gray": ("rgb", (1,)),
    "Gray": ("rgb", (15,)),
    "cmyk": ("cmyk", (1, 1, 1, 1)),
    "cmy": ("cmyk", (1, 1, 1)),
    "hsb": ("hsb", (1, 1, 1)),
    "Hsb": ("hsb", (360, 1, 1)),
    "HSB": ("hsb", (240, 240, 240)),
}
# xcolor's own names that mean what they do in CSS. Its green, for one, does not.
_BUILT_IN = {name: name for name in ("black", "white", "red", "blue", "gray")}
# xcolor's tuned wheel gives more room to the warm hues: each of its angles, and the true one.
_TUNED_WHEEL = ((0, 60, 120, 180, 210, 240, 360), (0, 30, 60, 120, 180, 240, 360))


def sniff(source: Source) -> bool:
    return bool(_DEFINITION.search("".join(source.head)))


def read(source: Source, reading: Reading) -> list[Shape]:
    text = _COMMENT.sub("", source.text())
    if not _DEFINITION.search(text):
        raise ColortoolsError(r"this LaTeX has no \definecolor; give the file that has them")
    reading.counts[r"colours made with \colorlet, passed over"] += text.count(r"\colorlet")
    return [Objects(in_chunks(_swatches(text, reading)))]


def _swatches(text: str, reading: Reading) -> Iterator[Numbered]:
    defined = dict(_BUILT_IN)
    for line, match in numbered_matches(_DEFINITION, text):
        if match[1]:
            models, before, after = match[2], match[3], match[4]
            entries = [entry.strip().partition(",") for entry in match[5].split(";")]
            colors = [(before + name + after, numbers) for name, _, numbers in entries if name]
        else:
            models, colors = match[3], [(match[2], match[4])]
        for name, numbers in colors:
            if "#" in name or "\\" in name + numbers:
                reading.counts["colours made by a macro, passed over"] += 1
                continue
            model = models.split("/")[0].rpartition(":")[2].strip()
            value = numbers.split("/")[0].strip()
            color = defined.get(value, "") if model == "named" else _color_text(model, value)
            reading.counts[
                "colours given by a wavelength or an outside name, read as null"
            ] += not color
            defined[name] = color
            yield from reading.swatch(line, name, color)


def _color_text(model: str, numbers: str) -> str:
    if model == "HTML":
        return numbers
    if model == "wave":
        return ""
    if model == "tHsb":
        model, numbers = "Hsb", re.sub(r"^\d+(?:\.\d*)?", _untuned_hue, numbers)
    try:
        ours, scales = _MODELS[model]
        parts = zip(numbers.replace(",", " ").split(), scales, strict=True)
        shares = [f"{100 * float(number) / scale:.6f}%" for number, scale in parts]
    except (KeyError, ValueError):
        return f"{{{model}}}{{{numbers}}}"  # which is then refused as no colour
    shares = shares * 3 if len(shares) == 1 else shares + ["0%"] * (model == "cmy")
    return f"{ours}({' '.join(shares)})"


def _untuned_hue(hue: re.Match[str]) -> str:
    import numpy as np

    return str(np.interp(float(hue[0]), *_TUNED_WHEEL))
