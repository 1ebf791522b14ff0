"""Where the bundle starts."""

import os
import sys

from fato_desk.cli import main

# The loader has read the bundle's library path already. A program that we start must get the desktop's own.
if sys.platform == "linux":
    os.environ.pop("LD_LIBRARY_PATH", None)
    if desktops := os.environ.pop("LD_LIBRARY_PATH_ORIG", None):
        os.environ["LD_LIBRARY_PATH"] = desktops

sys.exit(main())
