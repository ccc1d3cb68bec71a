"""Routes for a load balancer or a container's health check. They need no sign-in."""

from fastapi import APIRouter
from fastapi.responses import JSONResponse

from patternsmith.store.database import StorageError
from patternsmith.store.migration import is_current
from patternsmith.web.parameters import Open

router = APIRouter()


@router.get("/health")
async def health() -> JSONResponse:
    return JSONResponse({"status": "alive"})


@router.get("/ready")
def ready(workspace: Open) -> JSONResponse:
    try:
        if is_current(workspace.database):
            return JSONResponse({"status": "ready"})
        return JSONResponse({"status": "the database has another schema version"}, 503)
    except StorageError:
        return JSONResponse({"status": "the database cannot be reached"}, 503)
