"""Tells clients apart, and limits how often each may ask."""

import time
from collections import OrderedDict
from collections.abc import Sequence
from functools import lru_cache
from ipaddress import IPv4Network, IPv6Address, IPv6Network, ip_address

MOST_CLIENTS = 20_000
MOST_HOPS = 8


class Busy(Exception):
    """The site has no room for a request just now."""


class TooManyRequests(Exception):
    """One client has used up its share."""


class Clients:
    """A client is an IPv4 address, or the 64-bit IPv6 network that one household gets."""

    def __init__(self, proxies: Sequence[IPv4Network | IPv6Network]) -> None:
        self._proxies = proxies
        self.direct = lru_cache(MOST_CLIENTS)(self._direct)

    def behind(self, peer: str, forwarded_for: Sequence[str]) -> str:
        """Reads X-Forwarded-For from its end, as all before a proxy's own entry can be made up."""
        if client := self.direct(peer):
            return client
        for hop in reversed(",".join(forwarded_for).split(",")[-MOST_HOPS:]):
            if client := self.direct(hop.strip()[:60]):
                return client
        return peer

    def _direct(self, text: str) -> str | None:
        """None for one of the host's proxies, and for what is no address."""
        if text.startswith("[") or text.count(":") == 1:  # some proxies add the port
            text = text.removeprefix("[").rpartition("]" if "]" in text else ":")[0]
        try:
            address = ip_address(text)
        except ValueError:
            return None
        if isinstance(address, IPv6Address):
            address = address.ipv4_mapped or address
        if any(address in network for network in self._proxies):
            return None
        return str(address) if address.version == 4 else address.packed[:8].hex()


class RateLimit:
    """A token bucket for each client."""

    def __init__(self, per_second: float, burst: int) -> None:
        self.per_second, self.burst = per_second, burst
        self._buckets: OrderedDict[str, tuple[float, float]] = OrderedDict()  # tokens, and when

    def take(self, client: str) -> None:
        now = time.monotonic()
        tokens, then = self._buckets.pop(client, (self.burst, now))
        tokens = min(self.burst, tokens + (now - then) * self.per_second)
        self._buckets[client] = tokens - (tokens >= 1), now
        if len(self._buckets) > MOST_CLIENTS:
            self._buckets.popitem(last=False)
        if tokens < 1:
            raise TooManyRequests
