"""`tablewright serve`."""

import click

from tablewright.cli.commands import Command
from tablewright.cli.data import data_option, open_shelf
from tablewright.cli.terminal import say, styled

USUAL_PORT = 8420


@click.command(
    "serve", cls=Command, examples=["serve", "serve --lan", "serve --port 9000 --no-browser"]
)
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    metavar="N",
    help=f"The port to listen on; 0 picks a free one.  [default: {USUAL_PORT}, or the next free]",
)
@click.option("--lan", is_flag=True, help="Let phones on the same network join.")
@click.option("--no-browser", is_flag=True, help="Only print the link.")
@data_option
def command(port: int | None, lan: bool, no_browser: bool, data: str | None) -> None:
    """Open Tablewright in the browser."""
    from tablewright.campaign.seating import HOST_LINK_DAYS, host_token
    from tablewright.web.app import create_app
    from tablewright.web.lan import lan_addresses
    from tablewright.web.server import listen, open_browser, run

    ports = range(USUAL_PORT, USUAL_PORT + 20) if port is None else [port]
    with listen("0.0.0.0" if lan else "127.0.0.1", ports) as listener:
        shelf = open_shelf(data)
        taken = listener.getsockname()[1]
        link = f"http://127.0.0.1:{taken}/enter/{host_token(shelf, HOST_LINK_DAYS)}"
        lines = [f"Tablewright is at {styled(link, bold=True)}"]
        lines.append("That link signs you in as the host, so keep it to yourself.")
        if port is None and taken != USUAL_PORT:
            lines.append(f"Port {USUAL_PORT} is busy: is Tablewright running already?")
        if not lan:
            lines.append("Only this computer can reach it. For players' phones, add --lan.")
        elif lan_addresses():
            lines.append("Players join by the QR code on a campaign's Table page.")
        else:
            lines.append("This computer is on no network, so no phone can reach it yet.")
        lines += [styled(f"Campaigns are saved in {shelf.folder}"), "Press Ctrl-C to stop it."]

        def announce() -> None:
            say(*lines)
            if not no_browser:
                open_browser(
                    link, lambda: say("No browser could be opened: open that link in one.")
                )

        run(create_app(shelf, lan), listener, announce)
