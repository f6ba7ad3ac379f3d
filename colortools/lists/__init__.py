"""Lists as people keep them, in and out.

A list goes one way. `source` unpacks and decodes it. A module of `forms` cuts it into one of the
`shapes`: a table, or objects. `layout` says which columns are the name and the colour, and `tables`
and `objects` then make the records. Other packages use `reader` and `writer`.
"""
