"""An admin's pages for everyone's accounts."""

from typing import Annotated

from fastapi import APIRouter, Form, Request, Response

from patternsmith.store.accounts import ROLES, Role
from patternsmith.web.failures import beside
from patternsmith.web.parameters import Id, Open
from patternsmith.web.people.sign_in import Text
from patternsmith.web.rendering import go_to, render
from patternsmith.workflows.accounts.passwords import MIN_CHARACTERS
from patternsmith.workflows.accounts.users import (
    add_account,
    find_account,
    list_accounts,
    list_credentials,
    remove_account,
    revoke_all,
    set_password,
    set_role,
)

router = APIRouter(prefix="/users")

ChosenRole = Annotated[Role, Form()]
_CHOICES = {"roles": ROLES, "shortest": MIN_CHARACTERS}


@router.get("")
def users_page(workspace: Open) -> Response:
    return render("people/users.html", users=list_accounts(workspace), **_CHOICES)


@router.post("")
def add(
    request: Request, workspace: Open, role: ChosenRole, name: Text = "", password: Text = ""
) -> Response:
    with beside("user"):
        add_account(workspace, name, role, password)
    return go_to(request, "/users")


@router.get("/{user_id}")
def user_page(workspace: Open, user_id: Id, changed: bool = False) -> Response:
    user = find_account(workspace, user_id)
    return render(
        "people/user.html",
        user=user,
        changed=changed,
        tokens=list_credentials(workspace, "token", user),
        sign_ins=list_credentials(workspace, "cookie", user),
        **_CHOICES,
    )


@router.post("/{user_id}/role")
def change_role(request: Request, workspace: Open, user_id: Id, role: ChosenRole) -> Response:
    set_role(workspace, find_account(workspace, user_id), role)
    return go_to(request, "/" if user_id == request.state.account.id else "/users")


@router.post("/{user_id}/password")
def reset_password(request: Request, workspace: Open, user_id: Id, password: Text = "") -> Response:
    user = find_account(workspace, user_id)
    with beside("password"):
        set_password(workspace, user, password)
    return go_to(request, f"/users/{user_id}?changed=true")


@router.post("/{user_id}/revoke")
def revoke(request: Request, workspace: Open, user_id: Id) -> Response:
    user = find_account(workspace, user_id)
    revoke_all(workspace, user, "cookie")
    revoke_all(workspace, user, "token")
    return go_to(request, f"/users/{user_id}")


@router.post("/{user_id}/remove")
def remove(request: Request, workspace: Open, user_id: Id) -> Response:
    remove_account(workspace, find_account(workspace, user_id))
    return go_to(request, "/users")
