"""Groups of rows, by colour or by meaning."""
