"""`tablewright serve`."""

import click

from tablewright.cli.commands import Command
from tablewright.cli.terminal import say, styled

USUAL_PORT = 8420


@click.command("serve", cls=Command, examples=["serve", "serve --port 9000 --no-browser"])
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    metavar="N",
    help=f"The port to listen on; 0 picks a free one.  [default: {USUAL_PORT}, or the next free]",
)
@click.option("--no-browser", is_flag=True, help="Only print the address.")
def command(port: int | None, no_browser: bool) -> None:
    """Open Tablewright in the browser."""
    from tablewright.web.app import create_app
    from tablewright.web.server import listen, open_browser, run

    listener = listen("127.0.0.1", range(USUAL_PORT, USUAL_PORT + 20) if port is None else [port])
    taken = listener.getsockname()[1]
    if port is None and taken != USUAL_PORT:
        say(f"Port {USUAL_PORT} is busy (is Tablewright running already?), so this is on {taken}.")
    address = f"http://127.0.0.1:{taken}/"

    def announce() -> None:
        say(f"Tablewright is at {styled(address, bold=True)}", "Press Ctrl-C to stop it.")
        if not no_browser:
            open_browser(
                address, lambda: say("No browser could be opened: open that address in one.")
            )

    run(create_app(), listener, announce)
