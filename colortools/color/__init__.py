"""Colours: parsing, colour spaces and CIEDE2000."""
