"""`tablewright completion`."""

import click
from click.shell_completion import get_completion_class

from tablewright.cli.commands import Command


@click.command(
    "completion",
    cls=Command,
    examples=[
        "completion bash >> ~/.bashrc",
        "completion zsh >> ~/.zshrc",
        "completion fish > ~/.config/fish/completions/tablewright.fish",
    ],
)
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"], case_sensitive=False))
@click.pass_context
def command(ctx: click.Context, shell: str) -> None:
    """Print the script that makes Tab complete commands and flags."""
    completion = get_completion_class(shell)
    assert completion is not None
    click.echo(
        completion(ctx.find_root().command, {}, "tablewright", "_TABLEWRIGHT_COMPLETE").source()
    )
