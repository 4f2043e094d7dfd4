"""The `cornerwise` command."""

import os
import socket
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any
from urllib.parse import quote

import typer

if TYPE_CHECKING:
    from app.web.settings import ServerSettings

cli = typer.Typer(add_completion=False, pretty_exceptions_enable=False)
Data = Annotated[Path | None, typer.Option(help="The folder for the database, its backups and the host key.")]
Database = Annotated[str | None, typer.Option(help="A postgresql:// URL, instead of SQLite in that folder.")]


# Our own modules are imported late throughout: worker processes load this one too, and need none of the web stack.
def _settings(**flags: Any) -> "ServerSettings":
    from app.web.settings import ServerSettings

    return ServerSettings(**{name: value for name, value in flags.items() if value is not None})


@contextmanager
def _failing_as(outcome: str) -> Iterator[None]:
    import sqlite3

    from alembic.util import CommandError
    from sqlalchemy.exc import SQLAlchemyError

    try:
        yield
    except (OSError, ValueError, SQLAlchemyError, sqlite3.Error, CommandError, ImportError) as error:
        typer.echo(f"{outcome}: {error}", err=True)
        raise typer.Exit(1) from None


@cli.callback(invoke_without_command=True)
@cli.command()
def serve(
    context: typer.Context,
    host: Annotated[str | None, typer.Option(help="The address to listen on.", show_default="127.0.0.1")] = None,
    port: Annotated[int | None, typer.Option(help="The port to listen on.", show_default="8000")] = None,
    data: Data = None,
    database: Database = None,
) -> None:
    """Serve tables, and print the host's link."""
    if command := context.invoked_subcommand:
        # Or `cornerwise --data X restore FILE` would replace the tables of the default folder.
        context.default_map = {command: {name: value for name, value in context.params.items() if value is not None}}
        return
    import uvicorn

    from app.web.application import create_app
    from app.web.deflate import SharedDeflateProtocol
    from app.web.runtime import start_warm_up, tune_interpreter
    from app.web.services import Services

    with _failing_as("Cornerwise could not start"), ExitStack() as on_failure:
        settings = _settings(host=host, port=port, data=data, database=database)
        family = socket.AF_INET6 if ":" in settings.host else socket.AF_INET
        listener = socket.create_server((settings.host, settings.port), family=family, backlog=2048)
        on_failure.enter_context(listener)
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        services = Services(settings)
        on_failure.pop_all()

    config = uvicorn.Config(
        create_app(services),
        # Addresses hold keys, so they are never logged.
        access_log=False,
        log_level="warning",
        # Only the scheme is read from a proxy's headers, and whoever lies about it spoils nothing but their own links.
        forwarded_allow_ips=os.environ.get("FORWARDED_ALLOW_IPS", "*"),
        ws=SharedDeflateProtocol,
        ws_max_size=4096,
        timeout_graceful_shutdown=3,
    )
    tune_interpreter()
    start_warm_up(settings.data)
    name = {"0.0.0.0": "localhost", "::": "localhost"}.get(settings.host, settings.host)
    address = f"[{name}]" if ":" in name else name
    link = f"http://{address}:{listener.getsockname()[1]}/host/{quote(services.host_key, safe='')}"
    typer.echo(f"Cornerwise is ready. Open this link, and keep it to yourself:\n{link}")
    uvicorn.Server(config).run([listener])


@cli.command("copy-to")
def copy_to(
    database: Annotated[str, typer.Argument(help="The new database, such as postgresql://user:password@host/name.")],
    data: Annotated[Path | None, typer.Option(help="The folder that holds the SQLite database.")] = None,
) -> None:
    """Copy every table, with its history, pictures and links, from SQLite to an empty database."""
    from app.store.copying import copy_database
    from app.store.database import open_database

    with _failing_as("Nothing was copied"):
        settings = _settings(data=data).model_copy(update={"database": None})
        if not settings.sqlite_file.is_file():
            raise FileNotFoundError(f"there is no database at {settings.sqlite_file}")
        copied = copy_database(open_database(settings.database_url(), settings.backups), open_database(database))
    typer.echo(f"Tables copied: {copied}. Start the server with --database, and every link works as before.")


@cli.command()
def backup(
    file: Annotated[
        Path | None, typer.Argument(help="Where to put it.", show_default="backups/ in the data folder")
    ] = None,
    data: Data = None,
    database: Database = None,
) -> None:
    """Copy the whole database to one file. The server can go on running."""
    from app.store.backups import back_up, dated_backup
    from app.store.database import disposing, engine_for

    with _failing_as("No backup was made"):
        settings = _settings(data=data, database=database)
        if not (settings.database or settings.sqlite_file.is_file()):
            raise FileNotFoundError(f"there is no database at {settings.sqlite_file}")
        file = file or dated_backup(settings.backups, "backup")
        with disposing(engine_for(settings.database_url())) as engine:
            back_up(engine, file)
    typer.echo(f"The backup is {file}. It holds everyone's links, so keep it private.")


@cli.command()
def restore(
    file: Annotated[Path, typer.Argument(help="A file that `backup` made.")],
    data: Data = None,
    database: Database = None,
) -> None:
    """Replace every table with those of a backup. Stop the server first."""
    from app.store.backups import back_up, check_unused, dated_backup, scratch_copy, sqlite_url
    from app.store.copying import copy_database
    from app.store.database import disposing, engine_for, open_database
    from app.store.locks import ScratchFolder, sole_use

    with _failing_as("Nothing was restored"), ScratchFolder() as folder:
        settings = _settings(data=data, database=database)
        copy = sqlite_url(scratch_copy(file, folder))
        with disposing(open_database(copy)) as source, sole_use(settings.database_url()):
            check_unused(engine_for(settings.database_url()))
            with disposing(open_database(settings.database_url(), settings.backups)) as target:
                back_up(target, replaced := dated_backup(settings.backups, "before-restore"))
                restored = copy_database(source, target, replacing=True)
    typer.echo(f"Tables restored: {restored}. What was there before is kept in {replaced}.")
