"""The style sheet, the scripts and the font. A browser keeps them until they change."""

from functools import cache
from hashlib import sha256
from pathlib import Path

from starlette.requests import Request
from starlette.responses import Response

from .wording import href

TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml", ".woff2": "font/woff2"}


@cache
def _files() -> dict[str, bytes]:
    return {
        path.name: path.read_bytes() for path in Path(__file__).with_name("static").iterdir() if path.suffix in TYPES
    }


@cache
def asset(name: str) -> str:
    return href(f"/static/{name}", v=sha256(_files()[name]).hexdigest()[:10])


async def serve(request: Request) -> Response:
    name: str = request.path_params["name"]
    if name not in _files():
        return Response(status_code=404)
    return Response(_files()[name], headers={"Cache-Control": "max-age=604800"}, media_type=TYPES[Path(name).suffix])
