"""Running the command in this process, which is much quicker than starting one."""

import json
import shlex

from click.testing import CliRunner

from tablewright.cli.main import tablewright


def run(line):
    arguments = shlex.split(line) if isinstance(line, str) else line
    return CliRunner().invoke(tablewright, arguments, catch_exceptions=False)


def output(line):
    result = run(line)
    assert (result.exit_code, result.stderr) == (0, "")
    return result.stdout


def answer(line):
    return json.loads(output(f"{line} --json"))


def refusal(line):
    result = run(line)
    assert (result.exit_code, result.stdout) == (2, "")
    assert result.stderr.strip()
    return result.stderr
