import sys
from importlib.util import find_spec

import click

from hygiene.core.errors import HygieneError


@click.command("server")
@click.option("--stdio", is_flag=True, hidden=True)  # VS Code's client library adds it
def command(stdio: bool) -> None:
    """Serve an editor, by the Language Server Protocol on stdin and stdout."""
    if find_spec("pygls") is None:
        raise HygieneError(
            "the server needs the extra `hygiene-lint[server]`; "
            "install it with `pip install '/path/to/clone[server]'`"
        )
    from hygiene.server.protocol import server

    with open(sys.stdout.fileno(), "wb", closefd=False) as output:  # pygls closes what it is given
        server.start_io(stdout=output)
