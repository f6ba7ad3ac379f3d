"""Lists as people keep them, in and out.

A list goes one way. `source` unpacks and decodes it. A module of `forms` cuts it into a table or
into objects. `layout` says which row is the header, and which columns are the name and the colour.
`tables` and `objects` then make the records. `reader` and `writer` are the doors.
"""
