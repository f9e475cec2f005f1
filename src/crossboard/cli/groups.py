"""Options that several commands share, and that each takes as one parameter."""

from collections.abc import Callable
from inspect import Parameter, Signature, signature
from typing import Any, NamedTuple


class Group(NamedTuple):
    """A parameter of `Annotated[T, Group(make)]` stands for those of `make`, which gives its T."""

    make: Callable[..., object]


def with_groups(function: Callable[..., object]) -> Callable[..., object]:
    """The function as Typer must see it, with each group's options in that group's place."""
    own = signature(function).parameters
    groups = {
        name: with_groups(mark.make)
        for name, parameter in own.items()
        for mark in getattr(parameter.annotation, "__metadata__", ())
        if isinstance(mark, Group)
    }

    def call(**given: Any) -> object:
        values = given | {name: make(**given) for name, make in groups.items()}
        return function(**{name: values[name] for name in own})

    parameters: list[Parameter] = []
    for name, parameter in own.items():
        if name in groups:
            parameters += signature(groups[name]).parameters.values()
        else:
            parameters.append(parameter.replace(kind=Parameter.KEYWORD_ONLY))
    call.__signature__, call.__doc__ = Signature(parameters), function.__doc__  # type: ignore[attr-defined]
    call.__annotations__ = {each.name: each.annotation for each in parameters}
    return call
