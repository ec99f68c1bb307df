import sys

from textwake.cli import main

sys.exit(main())
