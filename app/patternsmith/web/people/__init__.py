"""The pages for signing in, for one's own account, and for managing everyone's."""

from patternsmith.web.people import account, sign_in, users

ROUTERS = [page.router for page in (sign_in, account, users)]
