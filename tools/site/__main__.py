"""Write the web page as static files that any HTTPS host can serve, from any sub-path.

It needs Node.js and npm. The first run fetches the libraries, and keeps them in `build/site`.
"""

import argparse
import sys
from pathlib import Path

from tools.site.build import build, download_size
from tools.site.steps import BuildFailed

if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m tools.site", description=__doc__)
    parser.add_argument("folder", type=Path, help="new, empty, or holding an earlier build")
    folder = parser.parse_args().folder
    try:
        build(folder)
    except (BuildFailed, OSError) as error:
        sys.exit(f"error: {error}")
    print(f"Wrote {folder}: {download_size(folder) / 1e6:.1f} MB to download, gzipped.")
