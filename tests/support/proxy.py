"""A real nginx that ends TLS, set up as docs/deployment.md shows."""

import re
import shutil
import ssl
import subprocess
from contextlib import contextmanager
from pathlib import Path

from support.needs import missing
from support.processes import free_port

MANUAL = Path(__file__).parents[2] / "docs" / "deployment.md"
NGINX = """daemon off; master_process off; pid nginx.pid; events {{}}
http {{ access_log off; {temporary} {server} }}"""


@contextmanager
def tls_proxy(folder, upstream):
    program = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
    if not program:
        missing("nginx", "apt-get install nginx-light, or brew install nginx")
    key = ["-newkey", "rsa:2048", "-nodes", "-keyout", "key.pem", "-out", "cert.pem"]
    name = ["-subj", "/CN=test", "-addext", "subjectAltName=IP:127.0.0.1"]
    subprocess.run(["openssl", "req", "-x509", *key, *name], cwd=folder, capture_output=True)
    port = free_port()
    server = re.search(r"```nginx\n(.*?)```", MANUAL.read_text(), re.DOTALL)[1]
    server = server.replace("listen 443", f"listen 127.0.0.1:{port}")
    server = server.replace("/etc/ssl/patternsmith", str(folder))
    server = server.replace("http://127.0.0.1:8000", upstream)
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    temporary = "".join(f"{kind}_temp_path {folder};" for kind in kinds)
    (folder / "nginx.conf").write_text(NGINX.format(temporary=temporary, server=server))
    with subprocess.Popen([program, "-p", folder, "-c", "nginx.conf", "-e", "stderr"]) as process:
        try:
            yield (
                f"https://127.0.0.1:{port}",
                ssl.create_default_context(cafile=folder / "cert.pem"),
            )
        finally:
            process.terminate()
