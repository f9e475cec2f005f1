"""The checks of NumPy's arrays that compiled code relies on."""

import operator
from typing import Any, SupportsIndex, TypeAlias

import numpy as np
from numpy.typing import NDArray

from crossboard.errors import kind_of, require_type

Array: TypeAlias = NDArray[Any]

PLANE_TYPES = ("uint8",)
MASK_TYPES = ("bool", "int8", "uint8")


def output(
    name: str, given: "Array | None", shape: tuple[int, ...], types: tuple[str, ...]
) -> Array:
    """The caller's array, if compiled code can fill it; with none, a new one of the first type."""
    array: Array = np.empty(shape, types[0]) if given is None else given
    require_type(name, array, np.ndarray, "a NumPy array")
    if array.dtype not in types:
        raise TypeError(f"{name}: expected an array of {' or '.join(types)}, got {array.dtype}")
    if array.shape != shape:
        raise ValueError(f"{name}: expected the shape {shape}, got {array.shape}")
    if not array.flags.c_contiguous:
        raise ValueError(f"{name}: the array must be C-contiguous")
    if not array.flags.writeable:
        raise ValueError(f"{name}: the array is read-only")
    return array


def bytes_of(array: Array, size: int) -> memoryview:
    """The buffer itself is measured, since a subclass may say anything of its shape."""
    view = array.data.cast("B")
    if len(view) != size:
        raise ValueError(f"expected an array of {size:,} bytes, got {len(view):,}")
    return view


def whole_number(name: str, value: object, least: int, most: int) -> int:
    if isinstance(value, bool) or not isinstance(value, SupportsIndex):
        raise TypeError(f"{name}: expected a whole number, got {kind_of(value)}")
    if not least <= (number := operator.index(value)) <= most:
        raise ValueError(f"{name}: expected a number from {least:,} to {most:,}, got {number}")
    return number
