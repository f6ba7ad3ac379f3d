"""Whose column is it? A table that gains columns ends in one more, which records that.

`provenance` is that column's header, and `marks` are its cells. `earlier` reads a table by them,
and `migration` a table of release 0.2 or 0.3, which has none. `recorder` makes the next record.
Every column that the record does not list is the user's.
"""
