"""The one reader of a name: text → tokens → segments → words → `ParsedName`. Start at parser.py."""
