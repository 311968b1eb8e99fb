"""The page's second carrier: `desk` in a browser's worker, under Pyodide, with no server.

`python -m tools.site` puts this and `static` together with the web page. Nothing here can be
imported outside that worker, as `static/worker.js` supplies the modules whose names start `js_`.
"""

import sys

from sudoku_lens.browser import opencv

sys.modules["cv2"] = opencv
