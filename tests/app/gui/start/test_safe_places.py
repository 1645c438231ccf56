import shutil
from pathlib import Path

import pytest
from PySide6.QtCore import QSettings

from app.gui.start.new_project import NewProjectDialog
from app.gui.start.server_dialog import ServerDialog
from app.workflow.files import unsafe_places
from app.workflow.files.backups import back_up
from app.workflow.maintenance.restoring import restore
from app.workflow.packs.merge import merge_packs
from app.workflow.packs.write import write_pack
from app.workflow.team.assignments import take_back
from cner.store.location import Location
from cner_model.text import Record
from cner_model.user_folder import data_folder
from tests import samples
from tests.teams import assign_to
from tools.window_driver import WindowDriver


@pytest.fixture
def home(launcher, tmp_path, monkeypatch):
    monkeypatch.setattr(Path, "home", lambda: tmp_path / "home")
    return tmp_path / "home"


def test_a_new_project_does_not_go_to_a_synchronised_folder(home):
    synchronised = home / "OneDrive - 第一医院" / "研究"
    QSettings().setValue("projects_folder", str(synchronised))
    dialog = NewProjectDialog(None)
    assert dialog.folder.text() == str(home / "CNER")

    dialog.name.setText("ward")
    dialog.folder.setText(str(synchronised))
    dialog.accept()

    assert "cloud service" in dialog.problem.text()
    assert not home.exists()


def test_a_home_folder_on_a_network_drive_is_not_the_default(home, monkeypatch):
    monkeypatch.setattr(unsafe_places, "is_on_network_drive", lambda path: home in path.parents)

    dialog = NewProjectDialog(None)

    assert dialog.folder.text() == str(data_folder() / "projects")


def test_the_server_dialog_does_not_connect_to_another_host_in_plain_text(
    launcher, project_url, postgres
):
    dialog = ServerDialog(None)
    # The name makes it another host, while the address keeps the connection on loopback.
    database = Location.parse(project_url).name
    dialog.address.setText(f"cner@db.invalid:{postgres.port}/{database}?hostaddr=127.0.0.1")
    dialog.password.setText(postgres.password)

    dialog.accept()

    assert (dialog.location, "does not offer encryption" in dialog.problem.text()) == (None, True)


@pytest.fixture
def packs(launcher, file_project, tmp_path):
    """The lead's copy of a pack, and the annotator's, in which 头痛 has since been labelled."""
    samples.add_records(file_project, Record("a", "患者头痛三天"))
    assign_to(file_project, "An")
    leads = write_pack(file_project, tmp_path / "an.cner", samples.person(file_project, "An")).path
    (tmp_path / "pc").mkdir()
    own = Path(shutil.copy(leads, tmp_path / "pc"))
    launcher.start(Location.parse(own))
    WindowDriver(launcher.window).drag("头痛")
    WindowDriver(launcher.window).press("1")
    launcher.show_welcome()
    return leads, own


def test_work_is_recovered_when_a_refreshed_pack_is_copied_over_it(
    launcher, person, file_project, packs
):
    leads, own = packs
    write_pack(file_project, leads, None)
    shutil.copy(leads, own)

    person.will("OK")
    for _ in range(2):
        launcher.open(Location.parse(own))
        launcher.show_welcome()

    (saved,) = own.parent.glob("an-unmerged-*")
    assert [str(saved) in text for text in person.read] == [True]
    (merged,), _ = merge_packs(file_project, samples.person(file_project), [saved])
    assert merged.sentences == 1


def test_work_that_was_handed_in_or_restored_away_is_not_rescued(
    launcher, person, file_project, packs
):
    leads, own = packs
    untouched = back_up(leads, "manual")
    restore(own, untouched)
    launcher.open(Location.parse(own))
    WindowDriver(launcher.window).drag("三天")
    WindowDriver(launcher.window).press("1")
    launcher.show_welcome()
    lead = samples.person(file_project)
    merge_packs(file_project, lead, [shutil.copy(own, leads)])
    take_back(file_project, lead, samples.person(file_project, "An"))
    assert write_pack(file_project, leads, None).records == 0
    shutil.copy(leads, own)

    launcher.open(Location.parse(own))

    assert (person.read, list(own.parent.glob("an-unmerged-*"))) == ([], [])
