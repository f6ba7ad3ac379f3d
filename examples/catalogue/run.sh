#!/bin/sh
# Add a swatch and a colour family to each product. The catalogue's own columns stay as they are.
ct-estimate "${1:-products.csv}" --name-field Colour --prefix colour_ --format csv
