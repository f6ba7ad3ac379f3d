"""Colour names as text: parsing, the filter's rules, spelling and scores.

Three terms are used throughout:

    folded   in lower case and without accents
    piece    the text between two spaces of a name
    cost     minus the log10 of a probability: 3 is one in a thousand, and costs add up
"""
