"""Run the command as `python -m ang_bocere`."""

import sys

from ang_bocere.cli import main

if __name__ == "__main__":
    sys.exit(main())
