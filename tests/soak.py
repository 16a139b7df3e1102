"""Sharing a long test between `make test` and `make soak`."""

import pytest


def quick_and_soaked(cases, quick=1):
    """For `parametrize`: `make test` runs the first few of the cases, and `make soak` the rest."""
    cases = [case if isinstance(case, tuple) else (case,) for case in cases]
    return [pytest.param(*case, marks=[pytest.mark.soak] * (at >= quick)) for at, case in enumerate(cases)]
