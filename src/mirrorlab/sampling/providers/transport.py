"""The direct path: posting a body to one address, once."""

import json
import ssl
from typing import Any
from urllib.parse import urlsplit
from urllib.request import getproxies, proxy_bypass

import aiohttp
import certifi

from mirrorlab.sampling.providers.errors import ProviderError
from mirrorlab.sampling.providers.exchange import LARGEST_BODY, Exchange

_NEVER_SENT = (aiohttp.ClientConnectorError, aiohttp.ConnectionTimeoutError, aiohttp.InvalidURL)
_SECONDS_TO_CONNECT = 30


class Transport:
    def __init__(self, url: str, headers: dict[str, str], timeout: float) -> None:
        self._url, place = url, urlsplit(url)
        # aiohttp's own `trust_env` would look the proxy up again for every request.
        proxy = None if proxy_bypass(place.netloc) else getproxies().get(place.scheme)
        self._session = aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(limit=0, ssl=place.scheme != "https" or _trusted()),
            headers=headers,
            proxy=proxy,
            timeout=aiohttp.ClientTimeout(total=timeout, sock_connect=_SECONDS_TO_CONNECT),
            cookie_jar=aiohttp.DummyCookieJar(),
        )

    async def post(self, body: dict[str, Any], exchange: Exchange) -> None:
        """Put the reply in `exchange`, or the error."""
        try:
            async with self._session.post(self._url, data=json.dumps(body).encode()) as reply:
                exchange.receive(await _read(reply))
        except (aiohttp.ClientError, OSError) as error:
            text = f"{type(error).__name__}: {error}".removesuffix(": ")
            is_sent = not isinstance(error, _NEVER_SENT)
            exchange.error = ProviderError(None, text, text, may_be_billed=is_sent)
        else:
            if reply.status != 200:
                exchange.error = ProviderError.of_reply(reply.status, exchange.raw, reply.headers)

    async def close(self) -> None:
        await self._session.close()


async def _read(reply: aiohttp.ClientResponse) -> bytes:
    """Return the body, or as much as shows that it is too large."""
    chunks, size = [], 0
    async for chunk in reply.content.iter_any():
        chunks.append(chunk)
        size += len(chunk)
        if size > LARGEST_BODY:
            break
    return b"".join(chunks)


def _trusted() -> ssl.SSLContext:
    """Return the system's authorities, or those of SSL_CERT_FILE, together with certifi's."""
    context = ssl.create_default_context()
    context.load_verify_locations(certifi.where())
    return context
