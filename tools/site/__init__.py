"""The web page as static files, which run `desk` in the browser."""
