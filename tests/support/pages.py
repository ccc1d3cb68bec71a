"""Read pages and send their forms, as a browser without scripts would."""

import html
import re

from benchmarks.support.analysts import fields_of
from lxml.html import fromstring

HTMX = {"HX-Request": "true"}


def words(response):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", response.text)).split())


def texts(response, xpath):
    return [
        " ".join(found.text_content().split()) for found in fromstring(response.text).xpath(xpath)
    ]


def link(response, text):
    found = fromstring(response.text).xpath("//a[contains(normalize-space(), $t)]/@href", t=text)
    return response.url.join(found[0])


def fields(response, ending):
    """The address and the filled-in fields of the form whose address ends like this."""
    form = next(f for f in fromstring(response.text).forms if (f.action or "").endswith(ending))
    values = fields_of(form)
    for field in form.inputs:
        if getattr(field, "type", "") == "text" and field.value is None:
            values.setdefault(field.name, []).append("")
    return form.action, values


def send(client, response, ending, changes):
    action, values = fields(response, ending)
    return client.post(action, data=values | changes, headers=HTMX)


def saved(response):
    assert response.status_code in (200, 204), words(response)


def error_beside(response):
    assert response.status_code == 422
    return response.headers["HX-Retarget"].removeprefix("#").removesuffix("-error"), words(response)
