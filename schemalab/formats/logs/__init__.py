"""Requests and logs of them, as model turns that can become cases."""

from schemalab.formats.logs.log import Log, LoggedTurn, Setup, check_size_of_cases, setup_for
from schemalab.formats.logs.reader import read_log

__all__ = ["Log", "LoggedTurn", "Setup", "check_size_of_cases", "read_log", "setup_for"]
