"""Timing, and rows of the table that is printed."""

import gc
import math
import time


def seconds(work):
    gc.collect()
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def percentile(samples, share):
    return sorted(samples)[math.ceil(len(samples) * share) - 1]


def ms(value):
    return f"{value * 1000:,.{1 if value < 0.01 else 0}f} ms"


def spread(samples):
    return f"p99 {ms(percentile(samples, 0.99))}, median {ms(percentile(samples, 0.5))}"


def row(work, measured, beside, target, is_met):
    print(
        f"| {work} | {measured} | {beside} | {target} | {'met' if is_met else 'MISSED'} |",
        flush=True,
    )
