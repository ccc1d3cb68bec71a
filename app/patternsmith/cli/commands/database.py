from pathlib import Path
from typing import Annotated

from typer import Argument

from patternsmith.cli.output import say


def migrate() -> None:
    """Bring the database's schema up to date, as any command that opens it does."""
    from patternsmith.language.rules import RULES_VERSION
    from patternsmith.store.migration import newest_version
    from patternsmith.workflows.accounts.users import add_account, has_accounts
    from patternsmith.workflows.corpora.finding import list_corpora
    from patternsmith.workflows.workspace import Workspace

    with Workspace() as workspace:
        say(f"The database {workspace.database.place} is at schema version {newest_version()}.")
        if any(corpus.parse_version < RULES_VERSION for corpus in list_corpora(workspace)):
            say("Older corpora will be parsed again by a worker, or by: patternsmith reparse")
        if (password := workspace.config.admin_password) and not has_accounts(workspace):
            add_account(workspace, "admin", "admin", password.get_secret_value())
            say('Added the user "admin", with the password in PATTERNSMITH_ADMIN_PASSWORD.')


def copy_database(
    url: Annotated[str, Argument(metavar="URL", help="postgresql://USER@HOST/NAME")],
) -> None:
    """Copy everything into an empty database, such as from SQLite to PostgreSQL."""
    from patternsmith.workflows.exports import moving
    from patternsmith.workflows.workspace import Workspace

    with Workspace() as workspace:
        say(f"Copied {_in_words(moving.copy_database(workspace, url))}.")
    say("To work on the copy, set PATTERNSMITH_DATABASE_URL to its URL.")


def backup(file: Annotated[Path, Argument(metavar="FILE", help="A new file.")]) -> None:
    """Write the whole database to one file. Others can go on working."""
    from patternsmith.workflows.exports.moving import back_up
    from patternsmith.workflows.workspace import Workspace

    with Workspace() as workspace:
        say(f"Saved {_in_words(back_up(workspace, file))} in {file}.")


def restore(file: Annotated[Path, Argument(metavar="FILE", help="What `backup` wrote.")]) -> None:
    """Fill an empty database from a backup."""
    from patternsmith.workflows.exports import moving
    from patternsmith.workflows.workspace import Workspace

    with Workspace() as workspace:
        say(f"Restored {_in_words(moving.restore(workspace, file))}.")


def _in_words(counts: dict[str, int]) -> str:
    from patternsmith.workflows.wording import counted

    return (
        f"{counted(counts['documents'], 'document')}, {counted(counts['projects'], 'project')}, "
        f"{counted(counts['entries'], 'log entry', 'log entries')} "
        f"and {counted(counts['accounts'], 'account')}"
    )
