"""Exact decimals and the one way of rounding: halves go up."""

from decimal import ROUND_FLOOR, Decimal

HALF = Decimal("0.5")


def exact(value: float | Decimal) -> Decimal:
    """The decimal that a float was made from: 1058.3, not 1058.2999…"""
    return Decimal(str(value))


def round_half_up(value: float | Decimal, decimals: int = 0) -> Decimal:
    return (exact(value).scaleb(decimals) + HALF).to_integral_value(ROUND_FLOOR).scaleb(-decimals)
