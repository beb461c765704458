"""Render index.html with every file packed inside it."""

import hashlib
import re
from base64 import b64encode, b85encode
from collections.abc import Mapping, Sequence
from urllib.parse import quote

import deflate
from jinja2 import Environment, StrictUndefined

from sitebuild import emblems
from sitebuild.files import ASSETS, BOOT, ROOT, cached, digest, files_in
from sitebuild.runtime import fetch

# Consecutive characters are quick for boot.js to decode. None of these is special in an attribute,
# which browsers parse faster than the text of a script.
_DIGITS = bytes.maketrans(
    b"".join(b85encode(digit.to_bytes(4))[-1:] for digit in range(85)),
    bytes(range(ord("("), ord("|") + 1)),
)
_POLICY = {
    "default-src": "'none'",
    "img-src": "data:",
    "worker-src": "blob:",
    # For the relay that a user names. No fetch, image or form can leave the page.
    "connect-src": "ws: wss:",
    "base-uri": "'none'",
    "form-action": "'none'",
}


def stylesheet() -> str:
    """Join the style sheets, in ASCII like the rest of the page."""
    sheets = files_in(ASSETS / "css", "*.css")
    names = sorted(sheets, key=lambda name: not name.startswith("base"))
    paths = [BOOT / "shell.css", *(sheets[name] for name in names)]
    css = "\n".join(path.read_text("utf-8") for path in paths)
    return re.sub(r"[^\0-~]", lambda wide: f"\\{ord(wide[0]):x} ", css)


def pack(name: str, data: bytes) -> str:
    """Gzip, then base 85, which is a sixteenth shorter than base 64."""

    def encode() -> bytes:
        # libdeflate's output is a twenty-fifth smaller than zlib's, and the same on every machine.
        return b85encode(deflate.gzip_compress(data, 12)).translate(_DIGITS)

    if name == "app.zip":
        # It changes with every edit, and would fill the cache.
        return encode().decode()
    return cached("packed", digest(data, _DIGITS, deflate.__version__), encode).read_text("ascii")


def boot_script() -> str:
    names = ("boot.js", "storage.js", "stills.js")
    return "".join((BOOT / name).read_text("ascii") for name in names)


def render(files: Mapping[str, bytes], licences: str, *, hosted: bool) -> bytes:
    """Render the page with its files packed inside it."""
    script = boot_script()
    rules = {"script-src": f"{_hash(script)} 'strict-dynamic' 'wasm-unsafe-eval'"}
    if hosted:
        rules |= {"img-src": "data: 'self'", "worker-src": "blob: 'self'", "manifest-src": "'self'"}
    packed = {name: pack(name, data) for name, data in files.items()}
    return _filled(rules, script=script, sources=(), files=packed, licences=licences, hosted=hosted)


def render_unpacked(scripts: Sequence[str], licences: str) -> bytes:
    """Render a page whose files, and the `scripts` that start it, lie beside it."""
    rules = {
        "script-src": "'self' 'wasm-unsafe-eval'",
        "worker-src": "'none'",
        "connect-src": f"'self' {_POLICY['connect-src']}",
    }
    return _filled(rules, sources=scripts, files={}, licences=licences, hosted=False)


def _hash(inline: str) -> str:
    return f"'sha256-{b64encode(hashlib.sha256(inline.encode()).digest()).decode()}'"


def _filled(rules: Mapping[str, str], **values: object) -> bytes:
    # Statements are HTML comments, so that the unbuilt file still opens as a page.
    environment = Environment(
        "<!--%", "%-->", autoescape=True, undefined=StrictUndefined, trim_blocks=True
    )
    style = stylesheet()
    policy = {**_POLICY, **rules, "style-src": _hash(style)}
    html = environment.from_string((ROOT / "index.html").read_text("utf-8")).render(
        values,
        policy="; ".join(f"{name} {sources}" for name, sources in policy.items()),
        style=style,
        icon="data:image/svg+xml," + quote((BOOT / "icon.svg").read_text("utf-8")),
        emblems=emblems.sprite(fetch.node_modules()),
    )
    # One wider character would make browsers hold megabytes around it at twice the size.
    return html.encode("ascii", "xmlcharrefreplace")
