"""The secrets behind keys and tokens."""

import hashlib
import secrets

KEY_PREFIX = "kg_"
TOKEN_PREFIX = "kgt_"


def new_secret(prefix: str) -> str:
    return prefix + secrets.token_urlsafe(32)


def hash_of(secret: str) -> str:
    # Secrets are long and random, so a slow hash would add nothing.
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
