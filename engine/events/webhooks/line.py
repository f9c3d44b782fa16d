"""Posts to one endpoint. It follows no redirect, uses no proxy, and connects to the very address that it checked."""

import asyncio
import socket
from collections.abc import Mapping, Sequence
from contextlib import aclosing
from dataclasses import dataclass
from functools import cache
from ipaddress import ip_address

import httpx

from ....model.access import Network
from ....model.errors import InvalidInput
from .addresses import is_allowed, refusal

SECONDS = 10
CONNECT_SECONDS = 4
MAX_ANSWER_BYTES = 65_536

_tls = cache(httpx.create_ssl_context)


@dataclass(frozen=True, slots=True)
class Answer:
    # None if the message arrived.
    failure: str | None
    status: int | None = None
    # How many seconds the endpoint asked to be left alone.
    pause: int = 0


class Line:
    """It has its own pool, as two names at one address must not share a connection verified for only one."""

    def __init__(self, url: str, networks: Sequence[Network]) -> None:
        self._url = httpx.URL(url)
        self._host = self._url.raw_host.decode()
        self._networks = networks
        self._transport = httpx.AsyncHTTPTransport(verify=_tls(), trust_env=False)
        self._addresses: list[str] = []

    async def aclose(self) -> None:
        await self._transport.aclose()

    async def post(self, headers: Mapping[str, str], body: bytes) -> Answer:
        """What the endpoint or a library says is never repeated: it could be anything."""
        try:
            async with asyncio.timeout(SECONDS):
                self._addresses = self._addresses or await self._resolve()
                *earlier, last = self._addresses
                for address in earlier:
                    try:
                        return await self._post(address, headers, body)
                    except (httpx.ConnectError, httpx.ConnectTimeout):
                        self._addresses = [each for each in self._addresses if each != address]
                return await self._post(last, headers, body)
        except InvalidInput as error:
            return Answer(str(error))
        except (socket.gaierror, UnicodeError):
            return Answer("The host's name is not known.")
        except (TimeoutError, httpx.TimeoutException):
            return Answer("It did not answer in time.")
        except httpx.ConnectError:
            return Answer("No connection could be made, or its certificate is not trusted.")
        except (httpx.HTTPError, OSError):
            return Answer("The connection broke, or the answer was not HTTP.")

    async def _resolve(self) -> list[str]:
        found = await asyncio.get_running_loop().getaddrinfo(self._host, None, type=socket.SOCK_STREAM)
        addresses = dict.fromkeys(ip_address(each[4][0]) for each in found)
        if allowed := [str(each) for each in addresses if is_allowed(each, self._url.scheme, self._networks)]:
            return allowed
        raise refusal()

    async def _post(self, address: str, headers: Mapping[str, str], body: bytes) -> Answer:
        request = httpx.Request(
            "POST",
            self._url.copy_with(host=address),
            headers={**headers, "Host": self._url.netloc.decode()},
            content=body,
            extensions={"sni_hostname": self._host, "timeout": {"connect": CONNECT_SECONDS}},
        )
        async with aclosing(await self._transport.handle_async_request(request)) as response:
            # Reading a short answer to its end keeps the connection for the next message.
            async for _ in response.aiter_raw():
                if response.num_bytes_downloaded > MAX_ANSWER_BYTES:
                    break
        pause, status = response.headers.get("Retry-After", ""), response.status_code
        failure = None if response.is_success else f"It answered with the status {status}."
        return Answer(failure, status, int(pause) if pause.isdecimal() and len(pause) < 10 else 0)
