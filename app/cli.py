"""The `cornerwise` command."""

import socket
from pathlib import Path
from typing import Annotated
from urllib.parse import quote

import typer

cli = typer.Typer(add_completion=False, pretty_exceptions_enable=False)


@cli.callback(invoke_without_command=True)
@cli.command()
def serve(
    context: typer.Context,
    host: Annotated[str | None, typer.Option(help="The address to listen on.", show_default="127.0.0.1")] = None,
    port: Annotated[int | None, typer.Option(help="The port to listen on.", show_default="8000")] = None,
    data: Annotated[Path | None, typer.Option(help="The folder for the database and the host key.")] = None,
    database: Annotated[str | None, typer.Option(help="A postgresql:// URL, instead of SQLite in that folder.")] = None,
) -> None:
    """Serve tables, and print the host's link."""
    if context.invoked_subcommand:
        return
    # Imported late: worker processes load this module too, and need none of the web stack.
    import uvicorn
    from alembic.util import CommandError
    from sqlalchemy.exc import SQLAlchemyError

    from app.web.application import create_app
    from app.web.deflate import SharedDeflateProtocol
    from app.web.runtime import tune_interpreter
    from app.web.services import Services
    from app.web.settings import Settings

    flags = {"host": host, "port": port, "data": data, "database": database}
    try:
        settings = Settings(**{name: value for name, value in flags.items() if value is not None})  # type: ignore[arg-type]
        family = socket.AF_INET6 if ":" in settings.host else socket.AF_INET
        listener = socket.create_server((settings.host, settings.port), family=family, backlog=2048)
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        services = Services(settings)
    except (OSError, ValueError, SQLAlchemyError, CommandError, ImportError) as error:
        typer.echo(f"Cornerwise could not start: {error}", err=True)
        raise typer.Exit(1) from None

    config = uvicorn.Config(
        create_app(services),
        # Addresses hold keys, so they are never logged.
        access_log=False,
        log_level="warning",
        ws=SharedDeflateProtocol,
        ws_max_size=4096,
        timeout_graceful_shutdown=3,
    )
    name = {"0.0.0.0": "localhost", "::": "localhost"}.get(settings.host, settings.host)
    address = f"[{name}]" if ":" in name else name
    link = f"http://{address}:{listener.getsockname()[1]}/host/{quote(services.host_key, safe='')}"
    typer.echo(f"Cornerwise is ready. Open this link, and keep it to yourself:\n{link}")
    tune_interpreter()
    uvicorn.Server(config).run([listener])


@cli.command("copy-to")
def copy_to(
    database: Annotated[str, typer.Argument(help="The new database, such as postgresql://user:password@host/name.")],
    data: Annotated[Path | None, typer.Option(help="The folder that holds the SQLite database.")] = None,
) -> None:
    """Copy every table, with its history, pictures and links, from SQLite to an empty database."""
    from alembic.util import CommandError
    from sqlalchemy.exc import SQLAlchemyError

    from app.store.copying import NotEmptyError, copy_database
    from app.store.database import open_database
    from app.web.settings import Settings

    try:
        settings = Settings(database=None, data=data or Settings().data)
        if not settings.sqlite_file.is_file():
            raise FileNotFoundError(f"there is no database at {settings.sqlite_file}")
        copied = copy_database(open_database(settings.database_url()), open_database(database))
    except (OSError, ValueError, SQLAlchemyError, CommandError, ImportError, NotEmptyError) as error:
        typer.echo(f"Nothing was copied: {error}", err=True)
        raise typer.Exit(1) from None
    typer.echo(f"Tables copied: {copied}. Start the server with --database, and every link works as before.")
