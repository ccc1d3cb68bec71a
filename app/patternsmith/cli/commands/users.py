import sys
from typing import Annotated, Literal

from typer import Argument, Option, Typer, prompt

from patternsmith.cli.output import say

users = Typer(help="Manage the accounts of a shared installation.", no_args_is_help=True)

Name = Annotated[str, Argument(metavar="NAME", help="The user's name.")]
Role = Literal["viewer", "analyst", "admin"]


def _read_password() -> str:
    """Never an argument, which the machine's other users could see."""
    if sys.stdin.isatty():
        return str(prompt("Password", hide_input=True, confirmation_prompt=True, err=True))
    return sys.stdin.readline().rstrip("\r\n")


@users.command()
def add(
    name: Name,
    role: Annotated[
        Role | None, Option(help="Default: admin for the first account, then analyst.")
    ] = None,
) -> None:
    """Add an account. Its password is asked for, or read from standard input."""
    from patternsmith.workflows.accounts.users import add_account, has_accounts
    from patternsmith.workflows.workspace import Workspace

    with Workspace() as workspace:
        is_first = not has_accounts(workspace)
        role = role or ("admin" if is_first else "analyst")
        account = add_account(workspace, name, role, _read_password())
    say(f'Added "{account.name}" as {role}.{" From now on, everyone signs in." * is_first}')


@users.command("list")
def list_users() -> None:
    """Show each user's name and role."""
    from patternsmith.workflows.accounts.users import list_accounts
    from patternsmith.workflows.workspace import Workspace

    with Workspace() as workspace:
        for account in list_accounts(workspace):
            print(account.name, account.role, sep="\t")


@users.command("role")
def change_role(
    name: Name, role: Annotated[Role, Argument(metavar="ROLE", help="viewer, analyst or admin.")]
) -> None:
    """Change a user's role."""
    from patternsmith.workflows.accounts.users import find_account, set_role
    from patternsmith.workflows.workspace import Workspace

    with Workspace() as workspace:
        set_role(workspace, account := find_account(workspace, name), role)
    say(f'The role of "{account.name}" is now {role}.')


@users.command()
def password(name: Name) -> None:
    """Set a user's password, and sign them out."""
    from patternsmith.workflows.accounts.users import find_account, set_password
    from patternsmith.workflows.workspace import Workspace

    with Workspace() as workspace:
        set_password(workspace, account := find_account(workspace, name), _read_password())
    say(f'"{account.name}" has a new password, and is signed out.')


@users.command()
def sign_out(name: Name) -> None:
    """Sign a user out everywhere. Their API tokens stay."""
    from patternsmith.workflows.accounts.users import find_account, revoke_all
    from patternsmith.workflows.wording import counted
    from patternsmith.workflows.workspace import Workspace

    with Workspace() as workspace:
        ended = revoke_all(workspace, find_account(workspace, name), "cookie")
    say(f"Ended {counted(ended, 'sign-in')}.")


@users.command()
def remove(name: Name) -> None:
    """Remove an account and its tokens. Its decisions stay."""
    from patternsmith.workflows.accounts.users import find_account, has_accounts, remove_account
    from patternsmith.workflows.workspace import Workspace

    with Workspace() as workspace:
        remove_account(workspace, account := find_account(workspace, name), even_last=True)
        say(f'Removed "{account.name}".')
        if not has_accounts(workspace):
            say("No account is left. Once restarted on loopback, the server needs no sign-in.")
