"""Each tool gives the same records as a command and as a Python function."""

import pytest
from support import NAMES, ct

import colortools

USES = [
    ("filter", {"near_duplicates": True, "min_distance": 1.5}),
    ("score", {}),
    ("score", {"summary": True, "top": 3}),
    ("embed", {"model": "ngrams", "base64": True}),
    ("align", {"sample": 60, "seed": 3}),
    ("compare", {"pairs": 20, "seed": 1}),
    ("compare", {"pairs": 40, "summary": True}),
    ("estimate", {"suggest": 2, "prefix": "new_", "samples": 2}),
    ("estimate", {"worst": 5, "like": NAMES}),
    ("cluster", {"k": 4}),
    ("cluster", {"gaps": 3}),
]


@pytest.mark.parametrize(("tool", "keywords"), USES, ids=str)
def test_the_function_returns_what_the_command_writes(tool, keywords, paints):
    rows = paints[:220]
    if tool == "align":
        rows = colortools.embed(rows, model="ngrams", base64=True)
    flags = [
        word
        for key, value in keywords.items()
        for word in (f"--{key.replace('_', '-')}", value)
        if word is not True
    ]
    written = ct(tool, *flags, stdin=rows).rows
    assert written and getattr(colortools, tool)(rows, **keywords) == written
