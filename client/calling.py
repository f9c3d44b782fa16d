"""Makes one definition of a call a plain method on one client and a coroutine on the other."""

from collections.abc import Callable, Coroutine
from functools import wraps
from types import MethodType
from typing import TYPE_CHECKING, Any, Concatenate, Generic, ParamSpec, Self, TypeVar, overload

from .exchange import Steps

if TYPE_CHECKING:
    from .clients import AsyncKithgraph, Kithgraph

P = ParamSpec("P")
T = TypeVar("T")


class call(Generic[P, T]):
    def __init__(self, steps: Callable[Concatenate[Any, P], Steps[T]]) -> None:
        @wraps(steps)
        def method(client: Any, /, *arguments: P.args, **options: P.kwargs) -> object:
            return client._run(steps(client, *arguments, **options))

        self._method = method
        self.__doc__ = steps.__doc__

    @overload
    def __get__(self, client: None, _: type) -> Self: ...
    @overload
    def __get__(self, client: "Kithgraph", _: type) -> Callable[P, T]: ...
    @overload
    def __get__(self, client: "AsyncKithgraph", _: type) -> Callable[P, Coroutine[Any, Any, T]]: ...
    def __get__(self, client: object, _: type) -> object:
        return self if client is None else MethodType(self._method, client)
