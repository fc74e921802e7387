"""A real etcd and kube-apiserver on loopback."""

import contextlib
import http.client
import json
import os
import socket
import ssl
import subprocess
import time

from harness import program

CRDS = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions"
TOKEN = "test"


def free_ports(count):
    with contextlib.ExitStack() as stack:
        return [stack.enter_context(socket.create_server(("127.0.0.1", 0))).getsockname()[1] for _ in range(count)]


def until(condition, what, seconds=180):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.1)
    return result


class Server:
    def __init__(self, port, certificate):
        self.port = port
        self._certificate = certificate

    def call(self, method, path, body=None, content_type="application/json"):
        """The status and the decoded answer."""
        context = ssl.create_default_context(cafile=self._certificate)
        context.verify_flags &= ~ssl.VERIFY_X509_STRICT
        headers = {"Authorization": f"Bearer {TOKEN}", "Content-Type": content_type}
        with contextlib.closing(
            http.client.HTTPSConnection("127.0.0.1", self.port, context=context, timeout=60)
        ) as connection:
            connection.request(method, path, None if body is None else json.dumps(body), headers)
            response = connection.getresponse()
            text = response.read().decode()
        return response.status, json.loads(text) if text.startswith("{") else {"message": text}

    def kubectl(self, *arguments):
        """What it prints. It reads no kubeconfig, and keeps its cache beside the server's files."""
        access = [f"--server=https://127.0.0.1:{self.port}", f"--token={TOKEN}", f"--kubeconfig={os.devnull}"]
        access += [f"--certificate-authority={self._certificate}", f"--cache-dir={self._certificate.parent / 'cache'}"]
        return subprocess.run([program("kubectl"), *access, *arguments], capture_output=True, check=True).stdout

    def is_ready(self):
        with contextlib.suppress(OSError):
            return self.call("GET", "/readyz")[0] == 200

    def apply(self, crd):
        path = f"{CRDS}/{crd['metadata']['name']}?fieldManager=test&force=true"
        return self.call("PATCH", path, crd, "application/apply-patch+yaml")

    def install(self, crds):
        for crd in crds:
            status, answer = self.apply(crd)
            assert status in (200, 201), answer
            storage = next(version["name"] for version in crd["spec"]["versions"] if version["storage"])
            path = f"/apis/{crd['spec']['group']}/{storage}/{crd['spec']['names']['plural']}"
            until(lambda path=path: self.call("GET", path)[0] == 200, path)

    def export(self):
        """As `kubectl get crd -o json` writes it."""
        typed = {"apiVersion": "apiextensions.k8s.io/v1", "kind": "CustomResourceDefinition"}
        return json.dumps(
            {"apiVersion": "v1", "kind": "List", "items": [typed | each for each in self.call("GET", CRDS)[1]["items"]]}
        )

    def clear(self):
        self.call("DELETE", CRDS)
        until(lambda: not self.call("GET", CRDS)[1]["items"], "the CRDs to be deleted")


@contextlib.contextmanager
def control_plane(folder):
    etcd, apiserver = program("etcd"), program("kube-apiserver")
    subprocess.run(
        [program("openssl"), "genrsa", "-out", "sa.key", "2048"], cwd=folder, check=True, capture_output=True
    )
    (folder / "tokens.csv").write_text(f"{TOKEN},admin,1,system:masters\n")
    peer, client, secure = free_ports(3)
    commands = [
        f"--data-dir data --unsafe-no-fsync --listen-peer-urls http://127.0.0.1:{peer} "
        f"--listen-client-urls http://127.0.0.1:{client} --advertise-client-urls http://127.0.0.1:{client}",
        f"--etcd-servers=http://127.0.0.1:{client} --secure-port={secure} --cert-dir=certs --bind-address=127.0.0.1 "
        "--advertise-address=127.0.0.1 --endpoint-reconciler-type=none --token-auth-file=tokens.csv "
        "--authorization-mode=RBAC --service-cluster-ip-range=10.0.0.0/24 --service-account-key-file=sa.key "
        "--service-account-signing-key-file=sa.key --service-account-issuer=https://127.0.0.1 "
        "--disable-admission-plugins=ServiceAccount",
    ]
    with contextlib.ExitStack() as stack:
        log = stack.enter_context((folder / "log").open("w"))
        for binary, flags in zip((etcd, apiserver), commands, strict=True):
            process = stack.enter_context(
                subprocess.Popen([binary, *flags.split()], cwd=folder, stdout=log, stderr=log)
            )
            stack.callback(process.kill)
        server = Server(secure, folder / "certs/apiserver.crt")
        until(server.is_ready, f"the API server; see {folder / 'log'}")
        yield server
