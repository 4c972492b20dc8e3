"""Links are the credentials. The secret is in the fragment, which browsers never send."""

from typing import Literal, NamedTuple
from urllib.parse import quote, unquote, urlsplit

from warcouncil_protocol.errors import ErrorCode, Refusal

__all__ = ()

Page = Literal["host", "battle", "overlay", "campaign"]


class Link(NamedTuple):
    server: str
    """`http://host:port`, with any path prefix of a proxy and no slash at the end."""
    secret: str

    @classmethod
    def parse(cls, text: str) -> "Link":
        try:
            url = urlsplit(text.strip())
            whole = url.scheme in ("http", "https") and url.hostname and url.port != 0
        except ValueError:
            whole = False
        if not whole:
            raise Refusal(ErrorCode.INVALID, "That is not a link: it should start with http.")
        if not url.fragment:
            raise Refusal(ErrorCode.INVALID, "The link is cut short: the part after # is missing.")
        prefix = url.path.rpartition("/")[0]
        return cls(f"{url.scheme}://{url.netloc}{prefix}", unquote(url.fragment))

    def to(self, page: Page) -> str:
        return f"{self.server}/{page}#{quote(self.secret)}"

    @property
    def socket(self) -> str:
        return f"ws{self.server.removeprefix('http')}/ws"
