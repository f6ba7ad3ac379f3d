"""The commands. Only this package imports click, prints or exits."""

import sys

from colortools.cli.failure import quiet_interrupt

# Here, since Ctrl-C may come while a command is still importing its modules.
sys.excepthook = quiet_interrupt
