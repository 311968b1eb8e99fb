"""A person's work on a puzzle or a book: values in, values out. The page comes in by `entry`.

It keeps nothing, and can run in a browser: it starts no process or thread, and imports no HTTP, PDF
or Pillow code.
"""
