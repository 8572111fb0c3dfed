"""The default reader, on spaCy's parse. Start at `reader.py`."""
