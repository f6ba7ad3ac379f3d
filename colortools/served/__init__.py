"""Ask a model that a server runs, by the OpenAI protocol."""
