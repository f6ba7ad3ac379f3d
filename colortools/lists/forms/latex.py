r"""LaTeX: \definecolor and its kin, in the models of the xcolor package."""

import re
from collections.abc import Iterator

from colortools.errors import ColortoolsError
from colortools.lists.context import ReadContext
from colortools.lists.shapes import Numbered, Objects, Shape, UnknownColor, in_chunks
from colortools.lists.source import Source, numbered_matches

_GROUP = r"\s*\{([^{}]*+)\}"
_DEFINITION = re.compile(
    r"\\(?:x?(?:define|provide|prepare)color(set)?|DefineNamedColor\s*\{\w*\})"
    rf"(?:\s*\[\w*\])?{_GROUP * 3}(?(1){_GROUP})"
)
_COMMENT = re.compile(r"(?<!\\)%[^\r\n]*")
# This maps each of xcolor's models to the model that it is read as, and to the full scales of its
# numbers.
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
# These names of xcolor mean what they do in CSS. Its green, for one, does not.
_BUILT_IN = {name: name for name in ("black", "white", "red", "blue", "gray")}


def sniff(source: Source) -> bool:
    return bool(_DEFINITION.search("".join(source.head)))


def read(source: Source, context: ReadContext) -> list[Shape]:
    text = _COMMENT.sub("", source.text())
    if not _DEFINITION.search(text):
        raise ColortoolsError(r"this LaTeX has no \definecolor; give the file that has them")
    context.counts[r"colours made with \colorlet, passed over"] += text.count(r"\colorlet")
    return [Objects(in_chunks(_swatches(text, context)))]


def _swatches(text: str, context: ReadContext) -> Iterator[Numbered]:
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
                context.counts["colours made by a macro, passed over"] += 1
                continue
            model = models.split("/")[0].rpartition(":")[2].strip()
            value = numbers.split("/")[0].strip()
            if model in _MODELS or model == "HTML":
                color = _color_text(model, value)
            else:
                # The value names another colour, or is a wavelength, or is a hue on a wheel that
                # the document may have retuned. Only a name that is already defined can be read.
                color = defined.get(value, UnknownColor(f"{{{model}}}{{{value}}}"))
            defined[name] = color
            yield from context.swatch(line, name, color)


def _color_text(model: str, numbers: str) -> str:
    if model == "HTML":
        return numbers
    try:
        ours, scales = _MODELS[model]
        parts = zip(numbers.replace(",", " ").split(), scales, strict=True)
        shares = [f"{100 * float(number) / scale:.6f}%" for number, scale in parts]
    except ValueError:
        # The colour parser will refuse this text, and report the row.
        return f"{{{model}}}{{{numbers}}}"
    if len(shares) == 1:
        shares *= 3
    elif model == "cmy":
        shares.append("0%")
    return f"{ours}({' '.join(shares)})"
