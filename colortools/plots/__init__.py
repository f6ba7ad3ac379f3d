"""The figures and the HTML page that ct-plot draws."""
