"""Excel workbooks.

calamine reads the values. Writing adds cells to a sheet's XML and leaves every other byte alone,
since a library that loads and saves a workbook drops what it does not know, such as shapes and the
saved values of formulas.
"""

from colortools.lists.forms.xlsx.reader import read, sniff
from colortools.lists.forms.xlsx.writer import write

__all__ = ["read", "sniff", "write"]
