"""One's own account: password, sign-ins and API tokens."""

from typing import Annotated

from fastapi import APIRouter, Depends, Request, Response

from patternsmith.errors import UserError
from patternsmith.store.accounts import Account
from patternsmith.web.failures import FieldError, beside
from patternsmith.web.parameters import Id, Open
from patternsmith.web.people.sign_in import Text, address_of, with_new_cookie
from patternsmith.web.rendering import go_to, is_htmx, render
from patternsmith.workflows.accounts.passwords import MIN_CHARACTERS
from patternsmith.workflows.accounts.signing_in import WrongPasswordError, check_password
from patternsmith.workflows.accounts.users import (
    add_token,
    list_credentials,
    revoke_all,
    revoke_token,
    set_password,
)
from patternsmith.workflows.workspace import Workspace

router = APIRouter(prefix="/account")


async def _own(request: Request) -> Account:
    account: Account = request.state.account
    return account


Own = Annotated[Account, Depends(_own)]


@router.get("")
def account_page(workspace: Open, account: Own, changed: bool = False) -> Response:
    return _render("people/account.html", workspace, account, changed=changed)


@router.post("/password")
def change_password(
    request: Request,
    workspace: Open,
    account: Own,
    current: Text = "",
    password: Text = "",
    repeated: Text = "",
) -> Response:
    try:
        check_password(workspace, account.name, current, address_of(request))
    except WrongPasswordError:
        raise FieldError("current", "That is not your present password.") from None
    with beside("password"):
        if password != repeated:
            raise UserError("The two new passwords differ. Type them again.")
        set_password(workspace, account, password)
    return with_new_cookie(request, workspace, account.name, password, "/account?changed=true")


@router.post("/sign-out")
def sign_out_everywhere(request: Request, workspace: Open, account: Own) -> Response:
    revoke_all(workspace, account, "cookie")
    return go_to(request, "/sign-in")


@router.post("/tokens")
def new_token(request: Request, workspace: Open, account: Own, label: Text = "") -> Response:
    with beside("label"):
        secret = add_token(workspace, account, label)
    template = "people/tokens.html" if is_htmx(request) else "people/account.html"
    return _render(template, workspace, account, secret=secret)


@router.post("/tokens/{token_id}/revoke")
def revoke(request: Request, workspace: Open, account: Own, token_id: Id) -> Response:
    revoke_token(workspace, token_id, account)
    return go_to(request, "/account")


def _render(
    template: str, workspace: Workspace, account: Account, secret: str = "", changed: bool = False
) -> Response:
    return render(
        template,
        tokens=list_credentials(workspace, "token", account),
        sign_ins=list_credentials(workspace, "cookie", account),
        secret=secret,
        changed=changed,
        shortest=MIN_CHARACTERS,
    )
