"""Fetch, load and run models from the Hugging Face hub."""
