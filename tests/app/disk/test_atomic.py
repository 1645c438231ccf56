from pathlib import Path

from app.disk.atomic import atomic_folder


def test_a_folder_is_replaced_where_python_lacks_is_mount_as_on_windows(tmp_path, monkeypatch):
    monkeypatch.delattr(Path, "is_mount")
    (target := tmp_path / "导出").mkdir()
    (target / "old.txt").touch()
    with atomic_folder(target) as new:
        (new / "new.txt").touch()
    assert [path.name for path in target.iterdir()] == ["new.txt"]
