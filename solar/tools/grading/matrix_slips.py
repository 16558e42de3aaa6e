"""Near misses that can be read off any function's matrices, without knowing how it was written."""

from collections.abc import Iterator

import numpy as np

from solar.tools.grading.runner import Outcome
from solar.tools.grading.verdicts import close


def matrix_slips(expected: list[Outcome], actual: list[Outcome]) -> Iterator[str]:
    both = zip(expected, actual, strict=True)
    pairs = [(want["value"], got.get("value", {})) for want, got in both if "value" in want]
    if not all(isinstance(side, dict) and np.ndim(side.get("", 0)) == 2 for pair in pairs for side in pair):
        return
    if len({np.shape(got[""]) for _, got in pairs}) > 1:
        return
    want, got = np.array([want[""] for want, _ in pairs]), np.array([got[""] for _, got in pairs])

    if close(want.transpose(0, 2, 1), got):
        yield "This is the transpose. Write rows as on the blackboard, for column vectors: `matrix @ point`."
    if want.shape != got.shape:
        if close(want, got[:, :3, :3]) or close(want[:, :3, :3], got):
            yield "The numbers are right, but it should be {}x{}.".format(*want.shape[1:])
        return

    wrong = ~np.isclose(got, want, rtol=1e-4, atol=1e-4)
    if close(np.trunc(want)[wrong], got[wrong]) and np.ptp(got, axis=0).any():
        yield "Fractions are cut off. An array made from integers stays one of integers."
    # Only entries that depend on the input count as work done.
    entries, worked = wrong.any(axis=0), np.ptp(want, axis=0) > 1e-9
    if entries.sum() <= 4 and (worked & ~entries).sum() >= worked.sum() / 2:
        places = ", ".join(map(str, np.argwhere(entries).tolist()))
        yield f"Only these entries are wrong, as [row, column] from 0: {places}."
