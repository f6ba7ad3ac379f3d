"""Choose the English for each foreign word, and guess how common the word is in colour names."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache

from colortools.names.languages import english
from colortools.names.languages.files import SILENT
from colortools.names.parse.tables import BASIC_TERMS
from colortools.names.parse.tokens import bare_words
from languages.glossary import Glossary, key

# A sense's weight is its share in the dictionaries, and its frequency in names, to these powers.
_SHARE_POWER, _FREQUENCY_POWER = 2.0, 0.5
# Beyond these, a frequency tells no more. Else any faint link to "blue" would win.
_RAREST, _COMMONEST = 1e-6, 2e-4
# Words commoner than this in text, such as "is", are the sense of too many foreign words.
_FUNCTION_WORD_COST = 2.8
_PHRASE_RARITY = 30
_LONGEST_MEANING = 4
# The least frequency in names of what a glossary lists, and what an inflection has of its stem's.
_BASIC_FREQUENCY, _ADJECTIVE_FREQUENCY, _GLOSSARY_FREQUENCY = 3e-2, 3e-4, 1e-4
_SHADE_FREQUENCY, _INFLECTED = 3e-3, 0.1
# Names use small words this much less than text does.
_SMALL_WORDS = 0.3


@cache
def english_frequency(meaning: str) -> float:
    """Return the frequency in English colour names. A phrase is rarer than its rarest word."""
    logs = [-english().name_cost(word) for word in meaning.split()]
    return 10 ** min(logs) / _PHRASE_RARITY ** (len(logs) - 1) if min(logs) > -9 else 0.0


def choose_meaning(senses: dict[str, float]) -> str | None:
    """Return the sense that is likeliest in a colour name."""
    weights: Counter[str] = Counter()
    for sense, share in senses.items():
        if plain := _plain_english(sense):
            frequency = min(english_frequency(plain), _COMMONEST) + _RAREST / len(plain.split())
            weights[plain] += share**_SHARE_POWER * frequency**_FREQUENCY_POWER
    return max(weights, key=weights.get, default=None)


@cache
def _plain_english(sense: str) -> str | None:
    found = [word for word in bare_words(sense) if len(word) > 1]
    kept = [english().meaning(w) for w in found if english().text_cost(w) > _FUNCTION_WORD_COST]
    return " ".join(kept) if 0 < len(kept) <= _LONGEST_MEANING and all(kept) else None


def with_shades_spelled_out(
    meanings: dict[str, str], in_text: dict[str, float], glossary: Glossary
) -> dict[str, str]:
    """Read shades by their parts: dictionaries give "rouge cerise" and "Kirschrot" as "cherry"."""
    grammar, kept = glossary.grammar, {}
    for word, meaning in meanings.items():
        head = word.split()[0 if grammar.head_first else -1]
        if head == word or not (head in glossary.adjectives or meanings.get(head) == SILENT):
            kept[word] = meaning
    if grammar.compounds:
        for word in [*meanings, *in_text]:
            for cut in range(3 if grammar.has_spaces else 1, len(word)):
                first, color = meanings.get(word[:cut]), glossary.meanings.get(word[cut:])
                if color in BASIC_TERMS and first not in (None, SILENT):
                    kept[word] = f"{first} {color}"
    return kept | glossary.meanings


def inflected_meanings(
    own: dict[str, str], in_text: dict[str, float], stems: dict[str, str], glossary: Glossary
) -> dict[str, str]:
    """Map each form that is better understood through another word to that word."""
    sources = {
        form: stem
        for form, stem in stems.items()
        if stem in own
        and form not in glossary.meanings
        and (form not in own or english_frequency(own[form]) <= english_frequency(own[stem]))
    }
    shortest = 3 if glossary.grammar.has_spaces else 1
    for word in glossary.meanings:
        is_adjective = word in glossary.adjectives
        if len(word) < shortest or word in glossary.small_words:
            continue
        for form, added in _forms(word, glossary):
            if form in glossary.meanings or len(form) <= shortest:
                continue
            is_taken = form in own or form in stems
            if is_taken and (stems.get(form) == word or (is_adjective and 0 < added < 3)):
                sources[form] = word
            elif not is_taken and (form in in_text or not glossary.grammar.has_spaces):
                sources.setdefault(form, word)
    return sources


def _forms(word: str, glossary: Glossary) -> Iterator[tuple[str, int]]:
    """Yield each form that the grammar's rules make of a word, with the length of its affix."""
    for ending, stem_ending in glossary.grammar.endings:
        if word.endswith(stem_ending):
            yield word.removesuffix(stem_ending) + ending, len(ending)
    for prefix in glossary.grammar.prefixes:
        yield prefix + word, len(prefix)


def name_frequencies(
    own: dict[str, str], sources: dict[str, str], in_text: dict[str, float], glossary: Glossary
) -> dict[str, float]:
    """Share each English word's frequency in colour names among the words that mean it."""
    claims: dict[str, dict[str, float]] = defaultdict(dict)
    for word, meaning in own.items():
        claim = in_text.get(word, 1e-8) * (30 if word in glossary.meanings else 1)
        claims[meaning][word] = claim
    frequencies = {}
    for meaning, claimed in claims.items():
        whole = 0.0 if meaning == SILENT else english_frequency(meaning)
        # A rare word is no common colour word, even where it is the only one with its meaning.
        total = sum(claimed.values()) + 1e-6
        frequencies |= {word: whole * claim / total for word, claim in claimed.items()}
    for word in glossary.meanings:
        frequencies[word] = max(frequencies[word], _least_frequency(word, glossary))
    # A phrase is told by its words, which may mean nothing by themselves.
    for phrase in [word for word in glossary.meanings if " " in word]:
        for word in phrase.split():
            frequencies[word] = max(frequencies.get(word, 0), _least_frequency(phrase, glossary))
    for shade in frequencies.keys() & set(map(key, glossary.names)) - glossary.meanings.keys():
        frequencies[shade] = max(frequencies[shade], _SHADE_FREQUENCY)  # "hellblau"
    for word in glossary.small_words:
        frequencies[word] = max(frequencies[word], in_text.get(word, 0) * _SMALL_WORDS)
    return frequencies | {form: frequencies[word] * _INFLECTED for form, word in sources.items()}


def _least_frequency(word: str, glossary: Glossary) -> float:
    meaning = glossary.meanings[word]
    if word in glossary.basic_terms or (meaning == SILENT and not glossary.grammar.has_spaces):
        return _BASIC_FREQUENCY  # the second case is 色, "colour", which ends most Chinese names
    if meaning in BASIC_TERMS and word in glossary.adjectives and not glossary.grammar.has_spaces:
        return _SHADE_FREQUENCY  # Japanese writes each term in three ways
    return _ADJECTIVE_FREQUENCY if word in glossary.adjectives else _GLOSSARY_FREQUENCY
