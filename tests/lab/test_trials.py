import multiprocessing
import os

import pytest

from tablewright import InputError
from tablewright.lab.trials import run_trials


class Crash:
    """Unpickled, it ends its process, as running out of memory would."""

    def __reduce__(self):
        return os._exit, (1,)


def test_a_process_that_dies_is_an_error_and_no_hang():
    before = multiprocessing.active_children()
    with pytest.raises(InputError, match="was stopped"):
        list(run_trials(Crash(), 10, seed=1, workers=2))
    assert multiprocessing.active_children() == before
