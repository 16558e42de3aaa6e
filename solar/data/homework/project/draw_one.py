"""Makes one picture of drawings.py, so that the tests can run it under the checker. Do not change this."""

import json
import sys
from pathlib import Path

if __name__ == "__main__":
    sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

    from solar.drawings import picture
    from solar.tools.rendering.gpu.offscreen import offscreen_context

    with offscreen_context():
        picture(*json.loads(sys.argv[1]))
