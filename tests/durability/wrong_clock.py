"""`python -m tests.durability.wrong_clock SECONDS ...` is `scorekeeper ...` with its clock off."""

import sys
import time

import time_machine

from scorekeeper.cli import main

if __name__ == "__main__":
    with time_machine.travel(time.time() + int(sys.argv[1])):
        main(sys.argv[2:])
