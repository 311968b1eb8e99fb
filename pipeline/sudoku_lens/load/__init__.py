"""File -> pages of pixels, or typed puzzles."""
