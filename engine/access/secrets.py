"""The secrets behind keys and tokens."""

import hashlib
import secrets

KEY_PREFIX = "kg_"
TOKEN_PREFIX = "kgt_"
# These two open only the console: a browser's session, and the link that starts one.
SESSION_PREFIX = "kgs_"
LINK_PREFIX = "kgl_"


def new_secret(prefix: str) -> str:
    return prefix + secrets.token_urlsafe(32)


def hash_of(secret: str) -> str:
    # Secrets are long and random, so a slow hash would add nothing.
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
