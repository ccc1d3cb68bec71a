"""Clients of an application that has accounts."""

from fastapi.testclient import TestClient

PASSWORD = "seven grey herons"


def visitor(app, address="192.0.2.1", url="http://patterns.example", **headers):
    """In this process: nothing is sent to the address or the URL."""
    return TestClient(app, url, headers=headers, follow_redirects=False, client=(address, 50000))


def sign_in(client, name, password=PASSWORD, **fields):
    return client.post("/sign-in", data={"name": name, "password": password, **fields})


def signed_in(app, name):
    client = visitor(app)
    assert sign_in(client, name).status_code == 303
    return client


def with_token(app, token):
    return visitor(app, Authorization=f"Bearer {token}")
