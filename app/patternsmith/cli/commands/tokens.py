from typing import Annotated

from typer import Argument, Option, Typer

from patternsmith.cli.output import say

tokens = Typer(help="Manage API tokens. A token acts as its user.", no_args_is_help=True)


@tokens.command()
def add(
    user: Annotated[str, Argument(metavar="USER", help="Whom the token acts as.")],
    label: Annotated[str, Argument(metavar="LABEL", help="What it is for.")],
    days: Annotated[int, Option(min=1, max=3650, metavar="N", help="How long it lasts.")] = 365,
) -> None:
    """Make a token and print it. It cannot be shown again."""
    from patternsmith.workflows.accounts.users import add_token, find_account
    from patternsmith.workflows.workspace import Workspace

    with Workspace() as workspace:
        print(add_token(workspace, find_account(workspace, user), label, days))


@tokens.command("list")
def list_tokens() -> None:
    """Show each token's number, user, label and last day."""
    from patternsmith.workflows.accounts.users import list_credentials
    from patternsmith.workflows.workspace import Workspace

    with Workspace() as workspace:
        for token in list_credentials(workspace, "token", None):
            print(token.id, token.owner, token.label, token.expires.date(), sep="\t")


@tokens.command()
def revoke(
    number: Annotated[int, Argument(metavar="ID", min=1, max=2**31 - 1, help="As `list` shows.")],
) -> None:
    """Revoke a token."""
    from patternsmith.workflows.accounts.users import revoke_token
    from patternsmith.workflows.workspace import Workspace

    with Workspace() as workspace:
        revoke_token(workspace, number, None)
    say(f"Revoked token {number}.")
