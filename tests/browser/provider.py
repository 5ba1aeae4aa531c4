"""A mock OpenID Connect provider on loopback, which signs in whoever `email` says."""

import json
import threading
import time
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlencode, urlsplit

from joserfc import jwt
from joserfc.jwk import RSAKey

CLIENT = "ladder-tests"


class Provider(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.key = RSAKey.generate_key(2048, {"kid": "only"})
        self.email = self.nonce = None
        self.other_requests = []

    def secrets(self, dashboard, maintainer):
        """The text of a league's secrets.toml."""
        return f"""
            [auth]
            redirect_uri = "{dashboard}/oauth2callback"
            cookie_secret = "{"0123456789abcdef" * 4}"
            client_id = "{CLIENT}"
            client_secret = "not a secret"
            server_metadata_url = "{self.url}/.well-known/openid-configuration"
            [desk]
            maintainers = ["{maintainer}"]
        """


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        provider, address = self.server, urlsplit(self.path)
        if address.path == "/.well-known/openid-configuration":
            endpoints = {"authorization_endpoint": "/authorize", "token_endpoint": "/token"}
            endpoints |= {"jwks_uri": "/keys", "issuer": ""}
            self.reply({name: provider.url + path for name, path in endpoints.items()})
        elif address.path == "/keys":
            self.reply({"keys": [provider.key.as_dict(private=False)]})
        elif address.path == "/authorize":
            asked = dict(parse_qsl(address.query))
            provider.nonce = asked["nonce"]
            answer = urlencode({"code": "granted", "state": asked["state"]})
            self.send_response(302)
            self.send_header("Location", f"{asked['redirect_uri']}?{answer}")
            self.end_headers()
        else:
            provider.other_requests.append(self.path)
            self.send_error(404)

    def do_POST(self):
        self.rfile.read(int(self.headers["Content-Length"]))
        provider, now = self.server, int(time.time())
        claims = {"iss": provider.url, "aud": CLIENT, "iat": now, "exp": now + 600}
        claims |= {"sub": provider.email, "email": provider.email, "email_verified": True}
        claims["nonce"] = provider.nonce
        token = jwt.encode({"alg": "RS256", "kid": "only"}, claims, provider.key)
        self.reply({"access_token": "unused", "token_type": "Bearer", "id_token": token})

    def reply(self, content):
        self.send_response(200)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps(content).encode())

    def log_message(self, *_):
        pass


@contextmanager
def providing():
    with Provider() as provider:
        threading.Thread(target=provider.serve_forever, daemon=True).start()
        yield provider
        provider.shutdown()
