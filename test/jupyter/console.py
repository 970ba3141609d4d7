"""Types a session into `jupyter console`, and prints what the terminal received."""

import os
import sys

import pexpect

terminal = {**os.environ, "TERM": "xterm-256color", "PROMPT_TOOLKIT_NO_CPR": "1"}
console = pexpect.spawn("jupyter", ["console", "--kernel=hncp"], env=terminal, encoding="utf-8")
console.logfile_read = sys.stdout


def cell(keys, answer):
    # The console turns bracketed paste on whenever it begins to read a cell.
    console.expect_exact("\x1b[?2004h")
    console.send(keys)
    console.expect_exact(answer)


cell("int twice(int n) {\rreturn 2 * n;\r} twice(1111)\r", "2222")
cell("twi\t", "ce")
console.send("(2222)\r")
console.expect_exact("4444")
cell("twice(1) / 0\r", "division by zero")
cell("print(twice(3333)); while (1);\r", "6666")
console.sendintr()
console.expect_exact("The cell was interrupted")
cell("%%ts\r1111 * 7\r\r", "7777")
cell("twice(4444)\r", "8888")
cell("\x04", "Do you really want to exit")
console.send("y\r")
console.expect(pexpect.EOF)
