"""Excel workbooks.

calamine reads the values. As long as every row stays where it is, writing adds cells to the sheet's
XML and leaves every other byte alone. A library that loads and saves a workbook would drop what it
does not know, such as shapes and the saved values of formulas. Rows are never moved within a
workbook: when some are dropped or reordered, the output is a new workbook.
"""
