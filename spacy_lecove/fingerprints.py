"""Names for content, for ids and caches."""

import hashlib


def fingerprint(*parts: str | bytes, length: int = 12) -> str:
    data = b"\0".join(
        part.encode(errors="surrogatepass") if isinstance(part, str) else part for part in parts
    )
    return hashlib.sha256(data).hexdigest()[:length]
