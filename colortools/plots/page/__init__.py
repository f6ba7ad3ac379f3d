"""One self-contained HTML page for a list. page.html is its template, and includes the rest."""
