"""One Euler step of a neural field in float64, in each way that a Python user might write it."""
import json
import sys
import time

import numba
import numpy as np
from scipy import fft, ndimage, special

REST, BETA, RATE = -5.0, 4.0, 0.1


def taps(n, sigma, reach):
    r = int(np.ceil(5 * reach))
    d = np.arange(-min(r, (n - 1) // 2), min(r, n // 2) + 1)
    g = np.exp(-0.5 * (d / sigma) ** 2)
    return d, g / g.sum()


def kernels_of(case):
    """A list of separable kernels, each a list of (offsets, weights). In one dimension the two Gaussians are one kernel."""
    gaussians = [(a, s) for a, s in [(case["Strength"], case["Width"]), (-case["Inhibition"], case["InhibitionWidth"])] if a]
    shape = case["Shape"]
    if len(shape) == 1:
        widest = max(s for _, s in gaussians)
        return [[(taps(shape[0], widest, widest)[0], sum(a * taps(shape[0], s, widest)[1] for a, s in gaussians))]]
    return [[(d, w * (a if axis == 0 else 1)) for axis, (d, w) in enumerate(taps(n, s, s) for n in shape)] for a, s in gaussians]


def wrapped(n, d, w):
    ring = np.zeros(n)
    ring[d % n] = w
    return ring


def by_ndimage(shape, kernels):
    def convolve(f):
        total = 0
        for kernel in kernels:
            x = f
            for axis, (d, w) in enumerate(kernel):
                x = ndimage.convolve1d(x, w, axis, mode="wrap", origin=-d[0] - len(w) // 2)
            total = total + x
        return total
    return convolve


def by_fft(shape, kernels):
    whole = 0
    for kernel in kernels:
        product = np.ones(())
        for n, (d, w) in zip(shape, kernel):
            product = np.multiply.outer(product, wrapped(n, d, w))
        whole = whole + product
    spectrum = fft.rfftn(whole)
    return lambda f: fft.irfftn(fft.rfftn(f) * spectrum, shape)


def by_matrices(shape, kernels):
    matrices = [[wrapped(n, d, w)[np.subtract.outer(np.arange(n), np.arange(n)) % n] for n, (d, w) in zip(shape, kernel)] for kernel in kernels]
    turned = [np.ascontiguousarray(m[-1].T) for m in matrices]

    def one(f, m, last):
        if len(shape) == 1:
            return m[0] @ f
        x = (f.reshape(-1, shape[-1]) @ last).reshape(shape)
        if len(shape) == 3:
            x = m[1] @ x
        return (m[0] @ x.reshape(shape[0], -1)).reshape(shape)

    def convolve(f):
        total = one(f, matrices[0], turned[0])
        for m, last in zip(matrices[1:], turned[1:]):
            total += one(f, m, last)
        return total
    return convolve


def with_numpy(method):
    def run(case, stimulus, kernels):
        convolve, drive = method(stimulus.shape, kernels), stimulus + REST

        def steps(u, count):
            f = special.expit(BETA * u)
            for _ in range(count):
                lateral = convolve(f)
                lateral += drive
                lateral -= u
                if case["Global"]:
                    lateral += case["Global"] * f.sum()
                lateral *= RATE
                u += lateral
                np.multiply(u, -BETA, out=f)
                np.exp(f, out=f)
                f += 1
                np.reciprocal(f, out=f)
        return steps
    return run


@numba.njit(fastmath=True, error_model="numpy")
def add_pass(out, x, outer, n, inner, first, weights, row):
    if inner == 1:  # a padded copy of each row makes the inner loop contiguous
        last = first + len(weights) - 1
        for o in range(outer):
            source, target = x[o * n:(o + 1) * n], out[o * n:(o + 1) * n]
            for i in range(last):
                row[i] = source[n - last + i]
            for i in range(n):
                row[last + i] = source[i]
            for i in range(-first):
                row[last + n + i] = source[i]
            for k in range(len(weights)):
                w, part = weights[k], row[len(weights) - 1 - k:]
                for i in range(n):
                    target[i] += w * part[i]
        return
    for o in range(outer):
        for i in range(n):
            target = out[(o * n + i) * inner:][:inner]
            for k in range(len(weights)):
                w, source = weights[k], x[(o * n + (i - first - k) % n) * inner:][:inner]
                for j in range(inner):
                    target[j] += w * source[j]


@numba.njit(fastmath=True, error_model="numpy")
def compiled_steps(u, drive, shape, firsts, weights, overall, count):
    f, total, scratch, row = 1 / (1 + np.exp(-BETA * u)), np.empty_like(u), np.empty((2, len(u))), np.empty(3 * shape[-1])
    for _ in range(count):
        total[:] = overall * f.sum()
        for p in range(len(weights)):
            axis = p % len(shape)
            source = f if axis == 0 else scratch[(axis - 1) % 2]
            target = total
            if axis < len(shape) - 1:
                target = scratch[axis % 2]
                target[:] = 0
            outer = 1
            for n in shape[:axis]:
                outer *= n
            add_pass(target, source, outer, shape[axis], len(u) // outer // shape[axis], firsts[p], weights[p], row)
        for i in range(len(u)):
            u[i] += RATE * (total[i] + drive[i] - u[i])
            f[i] = 1 / (1 + np.exp(-BETA * u[i]))


def with_numba(case, stimulus, kernels):
    passes = [p for kernel in kernels for p in kernel]
    fixed = (stimulus + REST).ravel(), np.array(stimulus.shape), np.array([d[0] for d, _ in passes]), tuple(w for _, w in passes), float(case["Global"])
    return lambda u, count: compiled_steps(u.ravel(), *fixed, count)


METHODS = {"SciPy, ndimage": with_numpy(by_ndimage), "SciPy, FFT": with_numpy(by_fft), "NumPy, matrices": with_numpy(by_matrices), "numba": with_numba}

for line in sys.stdin:
    request = json.loads(line)
    case = request["Case"]
    stimulus = np.full((), 6.0)
    for n in case["Shape"]:
        stimulus = np.multiply.outer(stimulus, np.exp(-0.5 * ((np.arange(1, n + 1) - n / 2) / 5) ** 2))
    steps = METHODS[request["Method"]](case, stimulus, kernels_of(case))
    steps(np.full(stimulus.shape, REST), 1)
    u, start = np.full(stimulus.shape, REST), time.process_time()
    steps(u, case["Steps"])
    print(json.dumps({"Seconds": time.process_time() - start, "Highest": u.max()}))
