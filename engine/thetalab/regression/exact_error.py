"""θ0 + θ1·x − y without the cancellation that ruins it when x is a timestamp."""

from typing import Any

_SPLITTER = 2.0**27 + 1


def precise_error(theta0: Any, theta1: Any, x: Any, y: Any) -> Any:
    """θ0 + θ1·x − y with the roundings of the product and the sum added back. Numbers or arrays."""
    # Each factor is split into two 26-bit numbers, whose products are exact (Dekker, 1971).
    slope_high, x_high = _SPLITTER * theta1, _SPLITTER * x
    slope_high, x_high = slope_high - (slope_high - theta1), x_high - (x_high - x)
    slope_low, x_low = theta1 - slope_high, x - x_high
    product = theta1 * x
    lost_in_product = slope_high * x_high - product + slope_high * x_low + slope_low * x_high
    lost_in_product += slope_low * x_low
    total = product + theta0
    added = total - product
    lost_in_sum = (product - (total - added)) + (theta0 - added)
    return (total - y) + (lost_in_product + lost_in_sum)
