"""The web page and its JSON interface. It uses the public API alone."""
