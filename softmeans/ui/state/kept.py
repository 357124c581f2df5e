"""A visit as the browser keeps it: settings as JSON, and files encrypted by a key among them."""

import dataclasses
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from hashlib import sha256
from secrets import token_bytes

import msgspec
import numpy as np
from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESGCM

from softmeans.results.given_names import GivenName
from softmeans.results.saving import MAX_BYTES
from softmeans.tables import Dialect, TableError
from softmeans.ui.state.choices import Choices
from softmeans.ui.state.files import contents_of, hold
from softmeans.ui.state.scene import SETTINGS, UPLOAD, Scene, is_allowed
from softmeans.ui.state.upload import Packed, Upload
from softmeans.ui.state.visit import visit

NONCE = 12  # bytes
FILES = ("upload", "saved_file", "second_file", "photo")  # fields of a Visit


@dataclass(frozen=True)
class KeptFile:
    name: str
    id: str
    size: int
    dialect: Dialect


@dataclass(frozen=True)
class Kept:
    key: bytes
    query: dict[str, str]  # of the address that showed this scene
    scene: Scene
    scenes: dict[str, Scene]
    choices: Choices
    names: dict[str, list[GivenName]]
    drawing: bytes
    files: dict[str, KeptFile]  # by field
    edits: dict[str, list[tuple[int, ...]]] = dataclasses.field(default_factory=dict)


def to_keep(query: dict[str, str]) -> str:
    """This also offers the browser the files that it names."""
    state = visit()
    uploads = {field: upload for field in FILES if (upload := getattr(state, field))}
    state.transfers.offered = {
        _stored_name(state.key, upload.id): partial(_encrypted, upload, state.key)
        for upload in uploads.values()
    }
    files = {field: KeptFile(u.name, u.id, u.size, u.dialect) for field, u in uploads.items()}
    settings = state.scene, state.scenes, state.choices, state.names
    kept = Kept(state.key, query, *settings, state.drawings[-1].tobytes(), files, state.edits)
    return msgspec.json.encode(kept, enc_hook=lambda number: number.item()).decode()


def parsed(work: str) -> Kept | None:
    """None if another version of the app kept it, and this one cannot follow."""
    with suppress(msgspec.MsgspecError):
        kept = msgspec.json.decode(work, type=Kept)
        scenes = kept.scene, *kept.scenes.values()
        if all(is_allowed(name, getattr(one, name)) for one in scenes for name in SETTINGS):
            return kept
    return None


def bring_back(kept: Kept, received: dict[str, bytes]) -> list[str]:
    """Returns the names of any files that could not be brought back."""
    state, lost = visit(), []
    state.key, state.choices, state.names = kept.key, kept.choices, kept.names
    state.scene, state.scenes, state.edits = kept.scene, kept.scenes, kept.edits
    state.drawings = [np.frombuffer(kept.drawing).reshape(-1, 2)]
    for field, file in kept.files.items():
        if field == "saved_file" and file == kept.files.get("upload"):
            continue
        try:
            upload = _decrypted(file, received[_stored_name(kept.key, file.id)], kept.key)
            if field in ("second_file", "photo"):
                setattr(state, field, upload)
            else:
                hold(upload, contents_of(upload))
        except (KeyError, InvalidTag, TableError):
            lost.append(file.name)
    if state.scene.data == UPLOAD and not state.table:
        state.scene = Scene()
    return lost


def _stored_name(key: bytes, upload_id: str) -> str:
    return sha256(key + upload_id.encode()).hexdigest()


def _encrypted(upload: Upload, key: bytes) -> bytes:
    nonce = token_bytes(NONCE)
    return nonce + AESGCM(key).encrypt(nonce, upload.pack().compressed, None)


def _decrypted(file: KeptFile, data: bytes, key: bytes) -> Upload:
    compressed = AESGCM(key).decrypt(data[:NONCE], memoryview(data)[NONCE:], None)
    return Upload(file.name, Packed(compressed, min(file.size, MAX_BYTES)), file.dialect, file.id)
