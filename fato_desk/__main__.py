import sys

from fato_desk.cli import main

sys.exit(main())
