"""One commit of one dataset on the loopback address, served as Hugging Face serves it."""

import hashlib
import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote, urlsplit

NAME, COMMIT = "lab/quiz", "0123456789abcdef0123456789abcdef01234567"


class Hub(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.files, self.card, self.gated = {}, {"license": ["cc-by-4.0"]}, False
        self.garbles, self.asked, self.sent = False, [], []

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def info(self):
        siblings = []
        for name, data in self.files.items():
            lfs = {"sha256": hashlib.sha256(data).hexdigest(), "size": len(data), "pointerSize": 1}
            siblings.append({"rfilename": name} | ({"lfs": lfs} if "parquet" in name else {}))
        about = {"id": NAME, "sha": COMMIT, "gated": self.gated, "cardData": self.card}
        return json.dumps(about | {"siblings": siblings}).encode()


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        hub, path = self.server, unquote(urlsplit(self.path).path)
        hub.asked.append(path)
        name = path.removeprefix(f"/datasets/{NAME}/resolve/{COMMIT}/")
        if path == f"/api/datasets/{NAME}/revision/{COMMIT}":
            self._send(200, hub.info(), {})
        elif name in hub.files:
            hub.sent += [name] if self.command == "GET" else []
            data = hub.files[name]
            headers = {"X-Repo-Commit": COMMIT, "ETag": f'"{hashlib.sha256(data).hexdigest()}"'}
            self._send(200, data[::-1] if hub.garbles else data, headers)
        else:
            code = "RevisionNotFound" if NAME in path else "RepoNotFound"
            self._send(404, b"{}", {"X-Error-Code": code})

    def do_HEAD(self):
        self.do_GET()

    def _send(self, status, data, headers):
        self.send_response(status)
        for name, value in (headers | {"Content-Length": len(data)}).items():
            self.send_header(name, value)
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(data)

    def log_message(self, *_):
        pass
