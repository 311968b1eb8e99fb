"""Many inputs and pages: what to read, where it goes, who does it, and what survives a crash."""
