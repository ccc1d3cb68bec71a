"""The OpenAPI schema, and a page that is rendered from it on the server."""

import json
from functools import cache
from importlib.metadata import version
from typing import Any

import msgspec
from fastapi import APIRouter, Response
from fastapi.openapi.utils import get_openapi

from patternsmith.intake.posted import Documents, NewCorpus
from patternsmith.web.api import corpora, corrections, events, projects, review
from patternsmith.web.rendering import render

router = APIRouter(prefix="/api")

DOCUMENTED = [corpora.router, projects.router, review.router, events.router, corrections.router]

_REFUSAL = {
    "type": "object",
    "properties": {"detail": {"type": "string", "description": "What is wrong, in plain words."}},
    "required": ["detail"],
}
_REFUSALS = {
    "400": "The body cannot be read.",
    "401": "The installation has accounts, and no valid token was sent.",
    "403": "The account's role does not allow it.",
    "404": "There is no such thing.",
    "413": "The body is past the limit that the message gives.",
    "422": "The input cannot be used. Nothing was changed.",
    "503": "The database cannot be used just now.",
}


@router.get("/openapi.json")
def schema_file() -> dict[str, Any]:
    return schema()


@router.get("/docs")
def docs_page() -> Response:
    return render("api.html", schema=schema(), type_of=_type_of)


@cache
def schema() -> dict[str, Any]:
    spec = get_openapi(
        title="Patternsmith",
        version=version("patternsmith"),
        routes=[route for documented in DOCUMENTED for route in documented.routes],
        separate_input_output_schemas=False,
    )
    schemas = spec["components"]["schemas"]
    for unused in ("HTTPValidationError", "ValidationError"):
        del schemas[unused]
    reference = "#/components/schemas/{name}"
    schemas |= msgspec.json.schema_components([Documents, NewCorpus], ref_template=reference)[1]
    schemas["Refusal"] = _REFUSAL
    content = {"application/json": {"schema": {"$ref": "#/components/schemas/Refusal"}}}
    refusals = {code: {"description": why, "content": content} for code, why in _REFUSALS.items()}
    for operations in spec["paths"].values():
        for operation in operations.values():
            operation["responses"] |= refusals
            operation["summary"] = operation["summary"].capitalize()
    spec["components"]["securitySchemes"] = {"token": {"type": "http", "scheme": "bearer"}}
    spec["security"] = [{"token": []}, {}]
    return spec


def _type_of(part: dict[str, Any]) -> list[tuple[str, bool]]:
    """A schema in a few words, each with whether it names another schema."""
    if "$ref" in part:
        return [(part["$ref"].rpartition("/")[2], True)]
    if choices := part.get("anyOf") or part.get("oneOf"):
        return [word for choice in choices for word in [("or", False), *_type_of(choice)]][1:]
    if values := part.get("enum") or [part[key] for key in ("const",) if key in part]:
        return [(" or ".join(map(json.dumps, values)), False)]
    if "items" in part:
        return [("list of", False), *_type_of(part["items"])]
    if isinstance(inner := part.get("additionalProperties"), dict):
        return [("names, each with", False), *_type_of(inner)]
    return [(part.get("type", "a file"), False)]
