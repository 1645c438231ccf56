"""Download a model's files from the hub or a mirror. Only the model's name is sent."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from http import HTTPStatus
from pathlib import Path
from typing import Any

from httpx2 import HTTPError, InvalidURL
from huggingface_hub import constants, errors, get_hf_file_metadata, hf_hub_download, hf_hub_url
from tqdm import tqdm

from app.workflow.encoder.files import CONFIG, WEIGHTS
from cner_model.text import CnerError, Message, Progress

_TIMEOUT_SECONDS = 15
_CHUNK_BYTES = 500_000
_UNAVAILABLE = (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN, HTTPStatus.NOT_FOUND)


class HubModel:
    """One revision of a model on the hub. Creating it checks that the model can be reached."""

    def __init__(self, name: str, revision: str | None, mirror: str | None) -> None:
        constants.HF_HUB_DISABLE_TELEMETRY = True
        # Plain HTTP is what mirrors and hospital proxies pass, and it can be cancelled.
        constants.HF_HUB_DISABLE_XET = True
        # Progress is reported, and a cancellation noticed, once for each chunk.
        constants.DOWNLOAD_CHUNK_SIZE = _CHUNK_BYTES
        self._name, self._revision = name, revision
        address = (mirror or constants.ENDPOINT).strip().rstrip("/")
        self._endpoint = address if "://" in address else f"https://{address}"
        with self._explaining():
            # All files must come from one commit, even if the branch moves meanwhile.
            self._revision = self._commit_of(CONFIG) or revision

    def fetch(self, file: str, folder: Path, progress: Progress) -> None:
        """Download a file into the folder, if the model has it."""

        class Bar(tqdm):  # type: ignore[misc]
            def __init__(self, **options: Any) -> None:
                super().__init__(**{**options, "file": io.StringIO(), "disable": False})

            def update(self, count: int = 1) -> None:
                self.n += count
                total = self.total or 0
                stage = Message(
                    "Downloading the encoder: {done} of {total} MB",
                    done=round(self.n / 1e6),
                    total=round(total / 1e6),
                )
                if file == WEIGHTS:
                    progress(stage, self.n, total)
                else:
                    progress(Message("Connecting"), 0, 0)

        with self._explaining():
            if not self._has(file):
                return
            hf_hub_download(
                self._name,
                file,
                revision=self._revision,
                endpoint=self._endpoint,
                local_dir=folder,
                token=False,
                etag_timeout=_TIMEOUT_SECONDS,
                tqdm_class=Bar,
            )

    def _commit_of(self, file: str) -> str | None:
        url = hf_hub_url(self._name, file, revision=self._revision, endpoint=self._endpoint)
        return get_hf_file_metadata(
            url, False, _TIMEOUT_SECONDS, endpoint=self._endpoint
        ).commit_hash

    def _has(self, file: str) -> bool:
        try:
            self._commit_of(file)
        except errors.HfHubHTTPError as error:
            # A mirror's 404 lacks a header, so `hf_hub_download` takes it for an outage.
            if error.response.status_code == HTTPStatus.NOT_FOUND:
                return False
            raise
        return True

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except errors.HFValidationError:
            raise CnerError(
                "“{name}” is neither a folder nor the name of a model, such as "
                "google-bert/bert-base-chinese.",
                name=self._name,
            ) from None
        except (
            HTTPError,
            InvalidURL,
            ConnectionError,
            errors.FileMetadataError,
            errors.LocalEntryNotFoundError,
        ) as error:
            if (
                isinstance(error, errors.HfHubHTTPError)
                and error.response.status_code in _UNAVAILABLE
            ):
                raise CnerError(
                    "{address} has no public model “{name}” at that revision, and there is no such "
                    "folder. Check the name, or try a mirror.",
                    address=self._endpoint,
                    name=self._name,
                ) from None
            raise CnerError(
                "The encoder could not be downloaded from {address}. Check the network, or give a "
                "mirror. On a PC without a network, install it from a folder that was copied from "
                "another PC.",
                address=self._endpoint,
            ) from None
