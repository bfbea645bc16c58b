"""The one splitter, for the text of every unstructured format."""
