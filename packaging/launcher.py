"""Where the bundle starts."""

import sys

from fato_desk.cli import main

sys.exit(main())
