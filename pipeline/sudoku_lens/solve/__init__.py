"""81 digits -> solutions and hints. Nothing here knows about pictures."""
