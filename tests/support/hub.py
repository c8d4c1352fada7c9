"""A stand-in for the Hugging Face Hub on loopback, enough for the real clients and pip."""

import base64
import hashlib
import json
import re
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, unquote, urlsplit

import yaml

REPO = r"(?P<repo>[^/]+/[^/]+)"
API = rf"/api/(?P<kind>model|dataset|space)s/{REPO}"
LICENCES = {"mit", "other", "cc-by-4.0", "cc-by-sa-4.0", "cc-by-nc-4.0", "cc-by-nc-sa-4.0"}
DROP = "drop the connection"


class Hub(ThreadingHTTPServer):
    """`repos` maps (kind, id) to its refs. `failures` maps a pattern for a request to a status, or to DROP."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.emptied()
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def emptied(self):
        self.repos, self.commits, self.blobs, self.failures = {}, {"0" * 40: {}}, {}, {}
        return self

    def tags(self):
        return {key: set(refs) - {"main"} for key, refs in self.repos.items()}

    def files(self, kind, repo):
        return self.commits[self.repos[kind, repo]["main"]]


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def log_message(self, *arguments):
        pass

    def handle_any(self):
        url = urlsplit(self.path)
        self.query = parse_qs(url.query)
        self.body = self.rfile.read(int(self.headers.get("Content-Length") or 0))
        request = f"{self.command.replace('HEAD', 'GET')} {unquote(url.path)}"
        for pattern, failure in self.server.failures.items():
            if re.search(pattern, f"{request} {self.body[:200]}"):
                self.close_connection = True
                return None if failure == DROP else self.reply({"error": "refused"}, failure)
        for pattern, route in ROUTES.items():
            if match := re.fullmatch(pattern, request):
                return self.dispatch(route, match.groupdict())
        return self.reply({}, 404)

    do_GET = do_HEAD = do_POST = do_PUT = do_DELETE = handle_any

    def dispatch(self, route, parts):
        if "repo" in parts:
            self.repo = parts.pop("repo")
            self.refs = self.server.repos.get((parts.pop("kind") or "model", self.repo))
            if self.refs is None:
                return self.reply({}, 404, {"X-Error-Code": "RepoNotFound"})
            self.revision = parts.pop("revision", None) or "main"
            self.sha = self.refs.get(self.revision, self.revision)
            if self.sha not in self.server.commits:
                return self.reply({}, 404, {"X-Error-Code": "RevisionNotFound"})
            self.files = self.server.commits[self.sha]
        return route(self, **parts)

    def reply(self, content, status=200, headers=None):
        data = content if isinstance(content, bytes) else json.dumps(content).encode()
        self.send_response(status)
        for name, value in {"Content-Length": len(data), **(headers or {})}.items():
            self.send_header(name, value)
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(data)

    def create(self):
        request = json.loads(self.body)
        kind, repo = request.get("type", "model"), f"{request['organization']}/{request['name']}"
        status = 409 if (kind, repo) in self.server.repos else 200
        self.server.repos.setdefault((kind, repo), {"main": "0" * 40})
        self.reply({"url": f"{self.server.url}/{'' if kind == 'model' else kind + 's/'}{repo}"}, status)

    def validate_yaml(self):
        metadata = yaml.safe_load(json.loads(self.body)["content"].split("---\n")[1])
        errors = list(card_errors(metadata))
        status = 400 if errors else 200
        if self.headers["Accept"] == "text/plain":
            return self.reply("\n".join(f"- Error: {error}" for error in errors).encode(), status)
        return self.reply({"errors": [{"message": error} for error in errors], "warnings": []}, status)

    def preupload(self):
        files = json.loads(self.body)["files"]
        modes = [(file["path"], "lfs" if file["path"].endswith((".whl", ".parquet")) else "regular") for file in files]
        self.reply({"files": [{"path": path, "uploadMode": mode, "shouldIgnore": False} for path, mode in modes]})

    def lfs_batch(self):
        objects = json.loads(self.body)["objects"]
        self.reply(
            {"objects": [o | {"actions": {"upload": {"href": f"{self.server.url}/lfs/{o['oid']}"}}} for o in objects]}
        )

    def lfs_put(self, oid):
        self.server.blobs[oid] = self.body
        self.reply({})

    def commit(self):
        files = dict(self.files)
        for line in map(json.loads, self.body.splitlines()):
            value = line["value"]
            if line["key"] in ("file", "lfsFile"):
                files[value["path"]] = (
                    self.server.blobs[value["oid"]] if "oid" in value else base64.b64decode(value["content"])
                )
            elif line["key"] == "deletedFile":
                del files[value["path"]]
        sha = self.refs["main"] = f"{len(self.server.commits):040x}"
        self.server.commits[sha] = files
        self.reply({"commitOid": sha, "commitUrl": f"{self.server.url}/{self.repo}/commit/{sha}"})

    def tag(self):
        name = json.loads(self.body)["tag"]
        status = 409 if name in self.refs else 200
        self.refs.setdefault(name, self.sha)
        self.reply({}, status)

    def untag(self):
        del self.refs[self.revision]
        self.reply({})

    def info(self):
        self.reply({"id": self.repo, "sha": self.sha, "siblings": [{"rfilename": path} for path in self.files]})

    def entries(self):
        folders = {path.rpartition("/")[0] for path in self.files} - {""}
        return [
            *(
                {"type": "file", "path": path, "size": len(data), "oid": hashlib.sha1(data).hexdigest()}
                for path, data in self.files.items()
            ),
            *({"type": "directory", "path": path, "oid": self.sha} for path in folders),
        ]

    def tree(self, folder):
        is_recursive = self.query.get("recursive", [""])[0].lower() == "true"
        inside = [entry for entry in self.entries() if entry["path"].startswith(f"{folder}/" if folder else "")]
        if not inside:
            return self.reply({}, 404, {"X-Error-Code": "EntryNotFound"})
        return self.reply(
            [entry for entry in inside if is_recursive or entry["path"].rpartition("/")[0] == (folder or "")]
        )

    def paths_info(self):
        wanted = parse_qs(self.body.decode())["paths"]
        self.reply([entry for entry in self.entries() if entry["path"] in wanted])

    def resolve(self, path):
        if path not in self.files:
            return self.reply({}, 404, {"X-Error-Code": "EntryNotFound"})
        data = self.files[path]
        headers = {"X-Repo-Commit": self.sha, "ETag": f'"{hashlib.sha1(data).hexdigest()}"'}
        if wanted := re.fullmatch(r"bytes=(\d+)-(\d*)", self.headers.get("Range", "")):
            return self.reply(data[int(wanted[1]) : int(wanted[2] or len(data)) + 1], 206, headers)
        return self.reply(data, 200, headers)


def card_errors(metadata):
    """Those of the Hub's rules that our cards could break."""
    if metadata.get("license", "other") not in LICENCES:
        yield f'"license" must be one of {sorted(LICENCES)}'
    for code in metadata.get("language", []):
        if not re.fullmatch(r"[a-z]{2,3}|code|multilingual", code):
            yield f'"language" with value "{code}" is not valid. It must be an ISO 639-1, 639-2 or 639-3 code.'
    if len(metadata.get("short_description", "")) > 60:
        yield '"short_description" length must be less than or equal to 60 characters long'


REVISION = r"(?P<revision>[^/]+)"
ROUTES = {
    "POST /api/repos/create": Handler.create,
    "POST /api/validate-yaml": Handler.validate_yaml,
    f"POST {API}/preupload/{REVISION}": Handler.preupload,
    f"POST {API}/commit/{REVISION}": Handler.commit,
    f"POST {API}/tag/{REVISION}": Handler.tag,
    f"DELETE {API}/tag/{REVISION}": Handler.untag,
    f"POST {API}/paths-info/{REVISION}": Handler.paths_info,
    r"POST /.*\.git/info/lfs/objects/batch": Handler.lfs_batch,
    r"PUT /lfs/(?P<oid>\w+)": Handler.lfs_put,
    f"GET {API}(?:/revision/{REVISION})?": Handler.info,
    f"GET {API}/tree/{REVISION}(?:/(?P<folder>.+))?": Handler.tree,
    f"GET /(?:(?P<kind>dataset|space)s/)?{REPO}/resolve/{REVISION}/(?P<path>.+)": Handler.resolve,
}
