"""What `run` starts."""

import sys

if sys.hexversion < 0x030A0000:
    sys.stderr.write("run: a trial needs Python 3.10 or later\n")
    sys.exit(2)

from crosshatch_trial.command import main

sys.exit(main(sys.argv[1:]))
