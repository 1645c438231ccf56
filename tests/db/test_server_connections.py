"""Nothing here connects to any host but the throwaway server on loopback."""

import os

import pytest
from sqlalchemy import func, select

from app.workflow.annotation import entities, sentences
from app.workflow.core.project import open_project
from app.workflow.team.roster import add_person
from cner.store.database import Database
from cner.store.location import Location
from cner_model.text import CnerError
from db.tables.corpus import records
from tests.samples import add_records, annotation_on, person, session_of, views
from tests.teams import add_entity

psycopg = pytest.importorskip("psycopg")


@pytest.fixture(autouse=True)
def no_libpq_settings(monkeypatch, tmp_path):
    for name in [name for name in os.environ if name.startswith("PG")]:
        monkeypatch.delenv(name)
    services = tmp_path / "services.conf"
    services.write_text(
        "[far]\nhost=db.invalid\n[near]\nhost=localhost\n[plain]\nhost=db.invalid\nsslmode=disable\n"
    )
    monkeypatch.setenv("PGSERVICEFILE", str(services))


@pytest.fixture
def arguments_for(monkeypatch):
    """What the driver would be given for an address. No connection is made."""
    seen = {}

    def refuse(*_, **given):
        seen.update(given)
        raise psycopg.OperationalError("not connected")

    def look(url):
        with pytest.raises(CnerError, match="not connected"):
            open_project(url)
        return seen

    monkeypatch.setattr(psycopg, "connect", refuse)
    return look


@pytest.mark.parametrize(
    ("address", "environment", "sslmode"),
    [
        ("an@db.invalid/ward", {}, "require"),
        ("an@192.0.2.7:5433/ward", {}, "require"),
        ("an@[2001:db8::7]/ward", {}, "require"),
        ("an@localhost.invalid/ward", {}, "require"),
        ("an@/ward?host=db.invalid", {}, "require"),
        ("an@localhost/ward?host=db.invalid", {}, "require"),
        ("an@localhost/ward?hostaddr=192.0.2.7", {}, "require"),
        ("an@localhost,db.invalid/ward", {}, "require"),
        ("an@localhost:5432,db.invalid:5433/ward", {}, "require"),
        ("an@/ward?host=localhost:5432&host=db.invalid:5433", {}, "require"),
        ("an@/ward", {"PGHOST": "db.invalid"}, "require"),
        ("/ward?service=far", {}, "require"),
        ("/ward?service=elsewhere", {}, "require"),
        ("/ward", {"PGSERVICE": "far"}, "require"),
        ("an@db.invalid/ward?sslmode=disable", {}, "disable"),
        ("an@db.invalid/ward?sslmode=verify-full", {}, "verify-full"),
        ("an@db.invalid/ward?sslrootcert=system", {}, None),
        ("an@db.invalid/ward", {"PGSSLMODE": "verify-full"}, None),
        ("/ward?service=plain", {}, None),
        ("/ward?service=near", {}, None),
        ("an@localhost/ward", {"PGHOST": "db.invalid"}, None),
        ("an@127.0.0.1:5432,[::1]:5433/ward", {}, None),
        ("an@/ward?host=/run/postgresql", {}, None),
    ],
)
def test_another_host_is_encrypted_unless_the_user_says_otherwise(
    arguments_for, monkeypatch, address, environment, sslmode
):
    for name, value in environment.items():
        monkeypatch.setenv(name, value)

    assert arguments_for(f"postgresql://{address}").get("sslmode") == sslmode


def test_several_hosts_keep_their_ports_and_the_other_parameters(arguments_for):
    location = Location.parse("postgresql://an:a,b@one.invalid,[::1]:6/ward?connect_timeout=9")

    given = arguments_for(location.with_password())

    wanted = {"host": "one.invalid,::1", "port": ",6", "password": "a,b", "connect_timeout": "9"}
    assert given.items() >= wanted.items()


def test_a_server_without_tls_is_named_as_the_cause(cner, project_url, postgres):
    # The name makes it another host, while the address keeps the connection on loopback.
    url = project_url.replace("127.0.0.1", "db.invalid") + "?hostaddr=127.0.0.1"

    refused = cner("status", url)

    assert (refused.status, "does not offer encryption" in refused.err) == (1, True)
    assert postgres.password not in refused.err
    assert cner("status", f"{url}&sslmode=disable").status == 0


def test_a_missing_password_and_an_unknown_parameter_are_named(cner, project_url, postgres):
    assert (
        "needs a password" in cner("status", project_url.replace(f":{postgres.password}", "")).err
    )
    assert "sslmod" in cner("status", f"{project_url}?sslmod=require").err


@pytest.mark.parametrize("by_environment", [False, True])
def test_the_tables_go_to_the_schema_that_the_options_name(
    cner, bare_url, monkeypatch, by_environment
):
    url = bare_url if by_environment else f"{bare_url}?options=-c%20search_path%3Dstudy"
    with psycopg.connect(bare_url, autocommit=True) as administrator:
        if by_environment:
            monkeypatch.setenv("PGOPTIONS", "-csearch_path=study")
        assert "no schema" in cner("init", url).err
        administrator.execute("CREATE SCHEMA study")

        assert cner("init", url).status == 0

        schemas = "SELECT DISTINCT schemaname FROM pg_stat_user_tables"
        assert administrator.execute(schemas).fetchall() == [("study",)]
    with open_project(Location.parse(url).with_password()) as project, project.read() as connection:
        assert connection.exec_driver_sql("SHOW lock_timeout").scalar() == "10s"


@pytest.mark.parametrize("encoding", ["LATIN1", "EUC_CN", "SQL_ASCII"])
def test_a_database_in_another_encoding_is_refused(cner, postgres, project_file, encoding):
    url = postgres.url(postgres.create_database(encoding=encoding))

    for result in (cner("init", url), cner("copy", project_file, url)):
        assert (result.status, encoding in result.err, "UTF8" in result.err) == (1, True, True)


def test_a_project_already_in_such_a_database_opens_and_refuses_what_it_cannot_store(postgres):
    url = postgres.url(postgres.create_database(encoding="LATIN1"))
    with psycopg.connect(url) as connection:
        connection.execute("CREATE TABLE confirmations (note text)")
    database = Database(Location.parse(url))

    with pytest.raises(CnerError, match="does not use UTF8"), database.write() as connection:
        connection.exec_driver_sql("INSERT INTO confirmations VALUES (%s)", ("头痛",))
    database.close()


def test_a_nul_is_refused_with_a_message_wherever_it_is_typed(
    cner, server_project, project_url, tmp_path
):
    (record,) = add_records(server_project, "头痛。")
    lead = session_of(server_project)
    add_entity(lead, record, "Symptom", "头痛")
    terms = tmp_path / "terms.csv"
    terms.write_text("term,label\n" + "发热,Symptom\n" * 50 + "头\0痛,Symptom\n", "utf-8")

    with pytest.raises(CnerError, match="NUL"):
        entities.set_note(lead, annotation_on(lead, record, "头痛"), "a\0b")
    with pytest.raises(CnerError, match="NUL"):
        sentences.flag(lead, views(lead, record)[0].sentence, "a\0b")
    with pytest.raises(CnerError, match="NUL"), server_project.read() as connection:
        connection.execute(select(records.c.id).where(records.c.text.contains("a\0b")))
    with pytest.raises(CnerError, match="Type a name"):
        add_person(server_project, person(server_project), "a\0b")
    assert "NUL" in cner("import", project_url, terms, "--as", "dictionary").err


def test_a_statement_timeout_is_named(project_url):
    with (
        open_project(f"{project_url}?options=-cstatement_timeout%3D500") as project,
        pytest.raises(CnerError, match=r"statement timeout.*time limit"),
        project.read() as connection,
    ):
        connection.execute(select(func.pg_sleep(30)))


def test_a_lock_timeout_says_that_the_project_is_busy(server_project, project_url):
    with (
        open_project(f"{project_url}?options=-clock_timeout%3D50") as impatient,
        server_project.write(),
        pytest.raises(CnerError, match="is busy"),
    ):
        add_records(impatient, "头痛。")
