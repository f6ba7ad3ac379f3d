"""Words that name a colour."""

BASIC_TERMS = (
    "black", "blue", "brown", "green", "grey", "orange", "pink", "purple", "red", "white", "yellow",
)  # fmt: skip

# Words whose first sense in a colour name is the colour. Things that merely have one, such as
# "lemon" or "sky", are left out: the paper asks what those add.
_OTHER_TERMS = """
    amber aqua aquamarine auburn azure beige blond blonde bronze burgundy carmine celadon cerise
    cerulean chartreuse crimson cyan ecru fuchsia gold golden gray greige indigo ivory khaki
    lavender lilac magenta maroon mauve navy ocher ochre olive periwinkle puce russet scarlet
    sepia sienna silver tan taupe teal turquoise ultramarine umber vermilion vermillion violet
    viridian
"""
_IRREGULAR_FORMS = """
    bluish bluer bluest bluey orangish orangey purplish purpley purply reddish redder reddest
    reddy whitish whiter whitest greeny pinky yellowy silvery
"""
_TERMS = (*BASIC_TERMS, *_OTHER_TERMS.split())
_GRADED = (*BASIC_TERMS, "gray")

COLOR_WORDS = frozenset(
    [*_TERMS, *_IRREGULAR_FORMS.split()]
    + [term + ending for term in _TERMS for ending in ("s", "ish")]
    + [term + ending for term in _GRADED if term[-1] not in "ed" for ending in ("er", "est")]
)
