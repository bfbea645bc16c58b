"""The REST API. It calls the same functions as the pages."""
