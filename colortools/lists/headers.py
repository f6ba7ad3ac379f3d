"""What a column's header says that the column holds, in the languages that we read."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache, partial

from colortools.names.languages.files import usual_headers
from colortools.names.parse.tokens import LETTERS, fold

_NAME = (
    "names?|namen|bezeichnung|nom|nombre|nome|naam|название|наименование|имя"
    "|名称|名稱|名字|名前|中文名"
)
_COLOR = (
    "colors?|farben?|farbton|couleurs?|coloris|teinte|colore[s]?|colori|cor|cores|kleur(?:en)?"
    "|цвета?|颜色|顏色|色彩|色|カラー"
)
# A role is the first of these that the whole of a header's key matches.
_ROLES = {
    "result": (
        r"(?:source|cluster|nearest).*|other(?:names?|hex|color)?|.*estimates?|suggestions?"
        r"|resultsfor"
    ),
    "color name": (
        rf"(?:{_COLOR}|farb|shade|paint|swatch|colorway)(?:{_NAME}|名)|bestname|.*色名[称稱]?"
        rf"|(?:{_NAME})(?:de|del|dela|di|da|du|of)?(?:{_COLOR})"
    ),
    "name": rf"{_NAME}|shade|colorway",
    # These hold a name in one list and a colour in the next.
    "name or color": _COLOR,
    "hex": (
        r".{0,30}hex(?:a|es|adecimal|adezimal|adécimal)?(?:color|rgb|string)?"
        r"(?:code|value|triplet|wert|\d+bit)?s?\d?|(?:s?rgba?|argb|html)(?:color)?(?:code|value)?"
        r"|css|colorvalue|十六进制|16进制|色值|カラーコード"
    ),
    "value": rf"(?:{_COLOR}|farb)?(?:value|code|wert)|swatch|valeur|valore?|código|codice|код",
    "id": r"id|uu?id|ean|upc|gtin|.*(?:barcode|sku|number)|nr|no|ref|(?:item|product)(?:id|code)",
    "title": (
        r"(?:produ[ck]t|item|listing|article|artikel)?(?:titles?|titel|titre|t[ií]tulo|titolo)"
        r"|(?:produ[ck]t|item|article|artikel)(?:name|naam|bezeichnung)|products?|produkt"
        r"|(?:nom|nombre|nome)(?:du|del|do)?(?:produit|producto|prodotto|produto)"
        r"|(?:название|наименование)товара|商品(?:名称?|标题)|标题"
    ),
    "other": (
        r"handle|option\dname|description|brand|price|preis|prix|qty|quantity"
        r"|(?:color)?(?:family|families|groups?)"
    ),
}
# The languages' glossaries list more headers, each under one of these keys.
_ROLES_BY_GLOSSARY_KEY = {
    "title": "title",
    "color_code": "value",
    "color": "name or color",
    "name": "name",
    "color_name": "color name",
}
SURELY_NAMING = ("color name", "name")
NAMING = (*SURELY_NAMING, "name or color")
_ROLE = re.compile("|".join(f"({pattern})" for pattern in _ROLES.values()))
_NAME_WORD = re.compile(rf"{_NAME}|label|title")
_COLOR_WORD = re.compile(_COLOR)

_MODELS = ("argb", "rgba", "rgb", "hsl", "hsb", "hsv", "cmyk", "lab")
_CHANNELS = [
    (model, tuple(words.split()))
    for model, spellings in {
        "rgb": "r g b,red green blue,rot grün blau,r v b,rouge vert bleu,rojo verde azul,"
        "rosso verde blu,vermelho verde azul,rood groen blauw,красный зеленый синий,"
        "红 绿 蓝,红色 绿色 蓝色,紅 綠 藍,赤 緑 青",
        "hsl": "h s l,hue saturation lightness,hue saturation luminance,hue sat light",
        "hsb": "h s b,h s v,hue saturation brightness,hue saturation value",
        "lab": "l a b",
        "cmyk": "c m y k,c m j n,cyan magenta yellow black,cyan magenta yellow key",
    }.items()
    for words in spellings.split(",")
]
# A table with columns for these terms too is a survey of colour terms. Its columns for red, green
# and blue are then no channels.
_OTHER_TERMS = ("orange", "purple", "pink", "brown", "grey", "gray", "white", "violet", "黄")
_WHITES = ("weiss", "blanc", "blanco", "bianco", "branco", "wit", "белый", "白")
# Yellow and black mark a survey too, unless the table also has cyan, which makes them CMYK inks.
_INKS = ("yellow", "black", "gelb", "jaune", "amarillo", "giallo", "amarelo", "geel", "желтый")
_WIDEST = 500
_ALPHAS = ("a", "alpha", "opacity")


@lru_cache(maxsize=4096)
def header_key(header: str) -> str:
    """Return a header without its case, spacing, punctuation or British spelling."""
    return re.sub(r"[\W_]+", "", header.casefold()).replace("colour", "color")


@lru_cache(maxsize=4096)
def header_words(header: str) -> tuple[str, ...]:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", header[:200]).casefold().replace("ё", "е")
    return tuple(LETTERS.findall(spaced.replace("colour", "color")))


@lru_cache(maxsize=4096)
def role(header: str) -> str:
    """Return a key of _ROLES, or nothing for a header that we do not know."""
    match = _ROLE.fullmatch(header_key(header)[:100])
    return list(_ROLES)[match.lastindex - 1] if match and match.lastindex else _usual_role(header)


def _usual_role(header: str) -> str:
    return _usual_roles().get(_unaccented_key(header), "")


@cache
def _usual_roles() -> dict[str, str]:
    return {
        _unaccented_key(header): its_role
        for glossary_key, its_role in _ROLES_BY_GLOSSARY_KEY.items()
        for header in usual_headers()[glossary_key]
    }


def _unaccented_key(header: str) -> str:
    """Unlike `header_key`, this keeps the vowel marks of Thai and Hindi, and any digits."""
    return re.sub(r"[\s_.:*-]+", "", fold(header[:100]))


def is_tags(header: str) -> bool:
    """Whether shops in some language put their products' tags under this header."""
    return _unaccented_key(header) in map(_unaccented_key, usual_headers()["tags"])


def _is_color_word(word: str) -> bool:
    return bool(_COLOR_WORD.fullmatch(word)) or _usual_role(word) == "name or color"


def _is_name_word(word: str) -> bool:
    # Short words of other languages, such as Turkish "ad", are in English headers by chance.
    is_clear = len(word) > 3 or not word.isascii()
    return bool(_NAME_WORD.fullmatch(word)) or (is_clear and _usual_role(word) == "name")


@lru_cache(maxsize=4096)
def speaks_of_name(header: str) -> bool:
    """Whether a header speaks of a name, as `Name (EN)`, `dmc_name` and `label` do."""
    return any(map(_is_name_word, header_words(header))) or role(header) in SURELY_NAMING


def ends_in_color(header: str) -> bool:
    """Whether a header's last word is "colour", as in `Frame colour` and `pa_color`."""
    return any(map(_is_color_word, header_words(header)[-1:]))


def starts_with_color(header: str) -> bool:
    """Whether a header opens with a word for colour, as `Colour code` and `Farbwert` do."""
    if re.match(f"{_COLOR}|farb|swatch", header_key(header)):
        return True
    return _usual_role(header) == "value" or any(map(_is_color_word, header_words(header)[:1]))


@lru_cache(maxsize=4096)
def stated_model(header: str) -> str:
    """Return the colour model that a header names, as `Color (HSL)` does, or nothing."""
    words = {*header_words(header), header_key(header).removeprefix("cie").removeprefix("s")}
    return next((model for model in _MODELS if model in words), "")


@lru_cache(maxsize=256)
def channel_columns(headers: tuple[str, ...]) -> list[tuple[str, tuple[int, ...]]]:
    """Find each set of columns such as `R,G,B` or `lab_l,lab_a,lab_b`.

    Each is given as its colour model and the places of its columns, with any alpha last.
    """
    parts = [header_words(header) for header in headers[:_WIDEST]]
    found = []
    for start, words in enumerate(parts):
        for model, channels in _CHANNELS:
            if channels[0] not in words:
                continue
            # A header from `start` on wins over an equal one before it, so that in `L,a,b,R,G,B`
            # the channels R and G are joined by the last B.
            place_of = {parts[i]: i for i in reversed([*range(start, len(parts)), *range(start)])}
            like = partial(_swapped, words, channels[0])
            places = [place_of[like(each)] for each in channels if like(each) in place_of]
            terms = _OTHER_TERMS + _WHITES + (() if like("cyan") in place_of else _INKS)
            is_survey = any(like(term) in place_of for term in terms) and channels[0] != "r"
            if len(places) == len(channels) and not (is_survey and model == "rgb"):
                after = max(places) + 1
                has_alpha = after < len(parts) and parts[after] in map(like, _ALPHAS)
                found.append((model, (*places, after) if has_alpha else tuple(places)))
    return found


def known_headers(cells: Sequence[str]) -> int:
    """Count the cells of a row that are headers that we know."""
    known = sum(role(cell) not in ("", "result") for cell in cells)
    return known + 3 * len(channel_columns(tuple(cells)))


def _swapped(words: tuple[str, ...], old: str, new: str) -> tuple[str, ...]:
    return tuple(new if word == old else word for word in words)
