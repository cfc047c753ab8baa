"""An update of the attractor memory in NumPy, in float32: with its two matrices, and through the overlaps."""
import json
import sys
import time

import numpy as np

for line in sys.stdin:
    r = json.loads(line)
    xi = np.array(r["Patterns"], np.float32)
    count, units = xi.shape
    strengths = ((1 - r["Decay"]) ** np.arange(count - 1, -1, -1) / units).astype(np.float32)
    hold, lead = np.float32(r["Symmetric"]) * strengths, np.float32(r["Asymmetric"]) * strengths
    keep, rise, diagonal = np.float32(1 - r["Recovery"]), np.float32(r["Fatigue"]), hold.sum()
    earlier = np.roll(xi, 1, 0)  # the patterns make a cycle
    if r["Method"] == "matrices":
        w, v = (xi.T * hold) @ xi, (xi.T * lead) @ earlier
        np.fill_diagonal(w, 0)

        def field(a, before):
            return w @ a + v @ before
    else:
        holding, leading = hold[:, None] * xi, lead[:, None] * earlier

        def field(a, before):
            return (holding @ a + leading @ before) @ xi - diagonal * a

    a, before, theta, early = xi[0].copy(), xi[0].copy(), np.zeros(units, np.float32), None
    start = time.process_time()
    for step in range(r["Steps"]):
        h = field(a, before) - theta
        before, a = a, np.where(h == 0, a, np.sign(h))
        theta *= keep
        theta += (rise / 2) * (a + before)
        if step == r["Checked"]:
            early = a
    print(json.dumps({"Seconds": time.process_time() - start, "Overlaps": (xi @ early / units).tolist()}))
