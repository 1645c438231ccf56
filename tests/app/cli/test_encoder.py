"""`cner encoder` installs whole, checked models only, and tells what went wrong."""

import json
import shutil
from dataclasses import replace
from hashlib import sha256

import pytest

from app.workflow.encoder.defaults import DEFAULT_ENCODERS
from app.workflow.encoder.installing import install_from_hub
from cner_model.encoders.installed import encoders_folder, installed_encoder
from cner_model.text import Cancelled
from tests.encoder_samples import COMMIT, encoder_files, serving_hub, write_encoder

DEFAULT = DEFAULT_ENCODERS["zh"]
CODE = {"pytorch_model.bin": b"pickle", "modeling.py": b"code"}


@pytest.fixture
def hub():
    models = {DEFAULT.name: encoder_files(), "lab/tiny": encoder_files() | CODE}
    with serving_hub(models) as served:
        yield served


def stored_files():
    return sorted(file.name for file in encoders_folder().rglob("*") if file.is_file())


def test_a_named_model_comes_from_one_commit_without_code_or_token(cner, hub, monkeypatch):
    address, requests = hub
    monkeypatch.setenv("HF_TOKEN", "made-up")
    assert cner("encoder", "install", "lab/tiny", "--mirror", address + "/").status == 0
    assert stored_files() == sorted([*encoder_files(), "name.txt", "zh.json"])
    assert all(path.startswith(f"/lab/tiny/resolve/{COMMIT}/") for path, _ in requests[1:])
    assert "made-up" not in str(requests)
    listed = json.loads(cner("encoder", "list", "--json").out)
    assert [(row["language"], row["name"]) for row in listed if row["folder"]] == [
        ("zh", "lab/tiny")
    ]


def test_the_default_is_pinned_and_a_mirror_cannot_change_it(cner, hub, monkeypatch):
    address, requests = hub
    refused = cner("encoder", "install", "--mirror", address)
    assert "not the published ones" in refused.err
    assert DEFAULT.revision in requests[0][0]
    assert stored_files() == []
    checksum = sha256(encoder_files()["model.safetensors"]).hexdigest()
    monkeypatch.setitem(DEFAULT_ENCODERS, "zh", replace(DEFAULT, checksum=checksum))
    assert cner("encoder", "install", "--mirror", address).status == 0
    assert installed_encoder("zh").name == DEFAULT.name


def test_a_wrong_name_or_a_mirror_that_is_down_is_explained(cner):
    with serving_hub({}) as (address, _):
        assert "no public model" in cner("encoder", "install", "a/b", "--mirror", address).err
        assert "neither a folder" in cner("encoder", "install", "D:\\a b", "--mirror", address).err
    assert "from a folder" in cner("encoder", "install", "--mirror", address).err


def test_a_cancelled_download_keeps_the_earlier_encoder(cner, hub, tmp_path):
    cner("encoder", "install", write_encoder(tmp_path / "earlier", seed=1))
    before = stored_files()

    def cancel(stage, done, total):
        if total == len(encoder_files()["model.safetensors"]):
            raise Cancelled

    with pytest.raises(Cancelled):
        install_from_hub("zh", "lab/tiny", None, hub[0], cancel)
    assert (stored_files(), installed_encoder("zh").name) == (before, "earlier")


def test_a_copied_folder_is_the_same_encoder_and_is_stored_once(cner, tmp_path):
    cner("encoder", "install", write_encoder(tmp_path / "模型"))
    first = installed_encoder("zh")
    shutil.copytree(first.folder, tmp_path / "stick" / first.folder.name)
    cner("encoder", "install", tmp_path / "stick", "--language", "en")
    assert installed_encoder("en") == first
    assert stored_files().count("model.safetensors") == 1
    assert cner("encoder", "remove").out == "Removed 模型 for zh.\n"
    assert (installed_encoder("zh"), installed_encoder("en")) == (None, first)
    cner("encoder", "remove", "--language", "en")
    assert stored_files() == []
    assert "No encoder is installed" in cner("encoder", "remove").err


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"model.safetensors": None, **CODE}, "a pickle can run code"),
        ({"model.safetensors": encoder_files()["model.safetensors"][:-9]}, "incomplete"),
        ({"model.safetensors": b"version https://git-lfs"}, "Git LFS"),
        ({"config.json": None}, "no readable config.json"),
        ({"config.json": b'{"model_type": "gpt2"}'}, "of the type “gpt2”"),
        ({"vocab.txt": None}, "no tokenizer.json"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_folder_without_a_usable_encoder_is_refused(cner, tmp_path, changes, cause):
    done = cner("encoder", "install", write_encoder(tmp_path / "model", changes=changes))
    assert (done.status, stored_files()) == (1, [])
    assert cause in done.err
    assert str(tmp_path / "model") in done.err
