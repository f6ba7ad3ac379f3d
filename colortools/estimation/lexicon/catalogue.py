"""The words that catalogues put in a colour's place or round it. The lists are model-written."""

import re
from collections.abc import Callable, Sequence


def _listed(text: str) -> frozenset[str]:
    return frozenset(text.split())


# Left out wherever they stand.
SIZES = _listed("""
    xxxs xxs xs xl xxl xxxl xxxxl os osfa osfm onesize size sizes sz small large xsmall xlarge
    xxlarge lrg sml mm cm ml kg oz lb lbs pcs pk qty sku
""")
FINISHES = _listed("""
    matte matt gloss glossy semigloss highgloss opaque translucent transparent transp
    pla petg pctg abs asa tpu tpe pvb hips filament finish
""")
# Left out before a well-known colour name: "Silk Mint", but not "Silk Road".
SHEENS = _listed("silk silky satin metallic glitter glittery sparkle sparkly shiny pearlescent")
# Left out beside a colour word: "Black Leather", but not "Chamois Leather".
MATERIALS = SHEENS | _listed("""
    shimmer iridescent brushed polished anodized anodised plated solid plain clear flat cotton
    leather suede nubuck patent velvet wool cashmere canvas nylon polyester fleece jersey mesh
    twill corduroy lace knit plastic acrylic silicone resin vinyl enamel lacquer fiber fibre
""")
# Yarn flecked with grey, beside a word that is plainly a colour.
FLECKED = _listed("heather heathered marl marled melange")
CLEAR = _listed("clear transparent translucent transp colorless colourless uncolored uncoloured")
BESIDE_CLEAR = _listed("crystal natural glass ultra super")
MANY_COLORS = _listed("""
    multi multicolor multicolour multicolored multicoloured multicolors multicolours mutli
    assorted asst mixed various variety rainbow colorful colourful variegated tricolor tricolour
    bicolor bicolour colorblock colourblock twotone
""")
PATTERNS = _listed("""
    stripe stripes striped pinstripe plaid tartan gingham check checks checked checkered chequered
    houndstooth herringbone chevron argyle paisley floral print prints printed pattern patterned
    dot dots dotted polka polkadot tiedye ombre gradient patchwork
""")
# Patterns that have a main colour of their own.
COLORED_PATTERNS = _listed("camo camouflage leopard cheetah zebra tortoiseshell snakeskin")
# A name of these words alone says nothing of colour.
NO_COLOR = _listed("""
    default title none null nil nan na no not applicable available unknown unspecified undefined
    tbd tba tbc other others misc miscellaneous blank empty test sample swatch example placeholder
    select choose please pick option options variant variants type style model version item product
    color colors colours colored coloured colorway tone shade name
    as shown pictured picture photo image see per same
    custom customized random any all yes true false standard regular normal basic classic original
    new old main base general generic one free fits fit most universal medium extra big
    tall short long wide narrow slim petite plus mini midi maxi jumbo single double twin full queen
    king unisex men mens women womens kids kid youth adult baby toddler infant boys girls newborn
    month months year years inch inches in ft feet meter meters metre metres yard yards gram grams
    liter litre gallon quart pint ounce pound pack packs set sets pair piece pieces bundle kit count
    each unit units left right top bottom front back width length height weight quantity number nr
    code ref us uk eu gift card sale stock out sold discontinued digital download
    a an and by for of on or the to with x
""")
# Codes start with these: "Pantone 186 C", "No. 5".
_BEFORE_CODES = _listed("pantone color shade number code item style")
_PHRASES = re.compile(
    r"\b(tie) (dye)d?\b|\b(two) (tone)\b|\b(color) (block)\b|\b(semi|high) (gloss)"
)
_PHRASE_STARTS = _listed("tie two color semi high")
# A name that holds one of these needs a closer look.
MARKED = frozenset().union(
    FINISHES, MATERIALS, FLECKED, CLEAR, MANY_COLORS, PATTERNS, COLORED_PATTERNS, _PHRASE_STARTS,
    ("and", "with", "ish"),
)  # fmt: skip
WORDS = MARKED | NO_COLOR


def joined_phrases(words: list[str]) -> list[str]:
    """With "tie dye" and the like as one word."""
    if _PHRASE_STARTS.isdisjoint(words):
        return words
    return _PHRASES.sub(lambda match: "".join(match.groups("")), " ".join(words)).split()


def without_codes(words: Sequence[str], is_familiar: Callable[[str], bool]) -> list[str]:
    """Drops sizes, numbers, single letters, and the letters that belong to a number (SW 7008).

    `is_familiar` says whether colour names often hold a word: the "red" of "Red 40" or "red40".
    """
    has_digit = [not word.isalpha() and "|" not in word for word in words] + [False]
    kept: list[str] = []
    for place, word in enumerate(words):
        if has_digit[place]:
            kept += filter(is_familiar, re.findall(r"[^\W\d]{3,}", word))
        elif (
            word in SIZES
            or (len(word) == 1 and word.isascii() and word != "a")
            or (has_digit[place + 1] and word in _BEFORE_CODES)
        ):
            continue
        elif (
            len(word) > 3 or not (has_digit[place - 1] or has_digit[place + 1]) or is_familiar(word)
        ):
            kept.append(word)
    return kept
