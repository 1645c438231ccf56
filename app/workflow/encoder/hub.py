"""Download a model's files from the hub or a mirror. Only the model's name is sent."""

import io
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from httpx2 import HTTPError, InvalidURL
from huggingface_hub import constants, errors, get_hf_file_metadata, hf_hub_download, hf_hub_url
from tqdm import tqdm

from app.workflow.encoder.files import CONFIG
from cner_model.text import CnerError, Message, Progress

_TIMEOUT_SECONDS = 15
_UNAVAILABLE = (401, 403, 404)


class HubModel:
    """One revision of a model on the hub. Creating it checks that the model can be reached."""

    def __init__(self, name: str, revision: str | None, mirror: str | None) -> None:
        constants.HF_HUB_DISABLE_TELEMETRY = True
        # Plain HTTP is what mirrors and hospital proxies pass, and it can be cancelled.
        constants.HF_HUB_DISABLE_XET = True
        self._name = name
        address = (mirror or constants.ENDPOINT).strip().rstrip("/")
        self._endpoint = address if "://" in address else f"https://{address}"
        with self._explaining():
            url = hf_hub_url(name, CONFIG, revision=revision, endpoint=self._endpoint)
            found = get_hf_file_metadata(url, False, _TIMEOUT_SECONDS, endpoint=self._endpoint)
        # All files must come from one commit, even if the branch moves meanwhile.
        self._revision = found.commit_hash or revision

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
                progress(stage, self.n, total)

        with self._explaining(), suppress(errors.RemoteEntryNotFoundError):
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
