"""Loading any model from the hub, once."""
