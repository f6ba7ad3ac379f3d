"""Excel workbooks.

calamine reads the values. While every row stays where it is, writing adds cells to the sheet's XML
and leaves every other byte alone, since a library that loads and saves a workbook drops what it
does not know, such as shapes and the saved values of formulas. Nothing moves rows within a
workbook: when some are dropped or reordered, the output is a new one.
"""
