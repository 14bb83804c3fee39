"""θ0 + θ1·x − y without the cancellation that ruins it when x is a timestamp."""

from typing import Any

_SPLITTER = 2.0**27 + 1


def _halves(value: Any) -> tuple[Any, Any]:
    """Two 26-bit numbers that add up to `value`, so that their products are exact (Dekker, 1971)."""
    stretched = _SPLITTER * value
    high = stretched - (stretched - value)
    return high, value - high


def precise_error(theta0: Any, theta1: Any, x: Any, y: Any) -> Any:
    """θ0 + θ1·x − y with the roundings of the product and the sum added back. Numbers or arrays."""
    product = theta1 * x
    slope_high, slope_low = _halves(theta1)
    x_high, x_low = _halves(x)
    lost_in_product = slope_high * x_high - product + slope_high * x_low + slope_low * x_high
    lost_in_product += slope_low * x_low
    total = product + theta0
    added = total - product
    lost_in_sum = (product - (total - added)) + (theta0 - added)
    return (total - y) + (lost_in_product + lost_in_sum)
