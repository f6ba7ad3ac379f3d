"""Tables as rows of cells, saved and opened as a spreadsheet does, for the tests of reruns."""

import csv
import io

import openpyxl
from listing import workbook
from support import ct

COLORS = [("Sage", "#9caf88"), ("Navy", "#000080"), ("Rust", "#b7410e"), ("Lemon", "#ffff00")]
# A header, and the cells under it for a name and a colour.
SHAPES = {
    "name,hex": "{n},{x}",
    "name": "{n}",
    "Swatch": "{x}",
    "Name,Hex": "{n},{X}",
    "name,Swatch": "{n},{x}",
    "Colour,hex": "{n},{x}",
    "Paint,hex": "{n},{x}",
    "Paint,Price": "{n},9",
    "Colour name,Swatch": "{n},{x}",
    "SKU,Colour,fit,family": "007,{n},slim,Coats",
    "Name,R,G,B": "{n},{r},{g},{b}",
    "name,r,g,b": "{n},{r},{g},{b}",
    "sku,product_type,name,additional_attributes": "a,simple,Coat,color={n}",
    "Handle,Title,Option1 Name,Option1 Value": "{n},Coat,Color,{n}",
}


def cells(shape, name, code):
    r, g, b = bytes.fromhex(code[1:])
    return SHAPES[shape].format(n=name, x=code, X=code[1:].upper(), r=r, g=g, b=b).split(",")


def table(shape, colors=COLORS):
    return [shape.split(",")] + [cells(shape, *color) for color in colors]


def saved(rows, form="csv"):
    if form == "xlsx":
        return workbook(rows)
    stream = io.StringIO()
    csv.writer(stream).writerows(rows)
    return stream.getvalue().encode()


def opened(content, form="csv"):
    if form == "csv":
        return list(csv.reader(io.StringIO(content.decode())))
    rows = [list(row) for row in openpyxl.load_workbook(io.BytesIO(content)).active.values]
    width = max(place for row in rows for place, cell in enumerate(row, 1) if cell is not None)
    return [["" if cell is None else cell for cell in row[:width]] for row in rows]


def run(tool, flags, rows, form="csv"):
    result = ct(tool, *flags, "--format", form, stdin=saved(rows, form))
    assert result.status == 0, result.errors
    return opened(result.output, form)


def columns(rows):
    """Each column with its header, in any order, since a workbook's columns never move."""
    return sorted((cells for cells in zip(*rows, strict=True) if any(cells)), key=repr)


def column(rows, header):
    return [row[rows[0].index(header)] for row in rows[1:]]


def with_column(rows, header, values, place=None):
    place = len(rows[0]) if place is None else place
    pairs = zip(rows, [header, *values], strict=True)
    return [[*row[:place], value, *row[place:]] for row, value in pairs]


def without_columns(rows, *headers):
    return [[x for x, key in zip(row, rows[0], strict=True) if key not in headers] for row in rows]


def with_cell(rows, line, header, value):
    rows = [list(row) for row in rows]
    rows[line][rows[0].index(header)] = value
    return rows
