"""`helm template`, offline: no plugin, post-renderer, download or kubeconfig, and under a time limit."""

import os
import re
import shutil
import subprocess
from collections.abc import Sequence

from ..files.writing import scratch_folder
from .package import Files, unpacked

SECONDS = 60
NO_HELM = "Helm is not on the PATH; install Helm 3 or 4 (https://helm.sh/docs/intro/install/)"
_REMOTE_REFERENCE = re.compile(rb'"\$(?:ref|dynamicRef)"\s*:\s*"(?!#)')
_KEPT_VARIABLES = ("PATH", "SYSTEMROOT", "TMPDIR", "TEMP", "TMP")


class HelmFailure(Exception):
    """Helm is missing, refused the chart or its values, or took too long. The text says which."""


class HelmUnavailable(HelmFailure):
    """Other values would fare no better."""


class HelmTimeout(HelmUnavailable):
    """It was stopped at the time limit."""


def require_helm() -> str:
    if helm := shutil.which("helm"):
        return helm
    raise HelmUnavailable(NO_HELM)


def template(files: Files, name: str, values: Sequence[bytes] = (), flags: Sequence[str] = ()) -> str:
    """The render of a release of that name. `values` are the contents of -f files, lowest first."""
    helm = require_helm()
    layers = {f"values-{index}.yaml": content for index, content in enumerate(values)}
    command = [helm, "template", *flags, *(f"--values={path}" for path in layers), "--", name, "./chart"]
    try:
        with scratch_folder({f"chart/{path}": data for path, data in _offline(files).items()} | layers) as folder:
            done = subprocess.run(
                command,
                cwd=folder,
                env=_environment(folder),
                stdin=subprocess.DEVNULL,
                capture_output=True,
                timeout=_time_limit(),
            )
    except subprocess.TimeoutExpired as error:
        raise HelmTimeout(f"Helm had not finished after {error.timeout:g} s, and was stopped") from None
    except OSError as error:
        raise HelmUnavailable(f"Helm could not be run on a copy of it: {str(error.strerror).lower()}") from None
    if done.returncode:
        raise HelmFailure(_cause(done.stderr.decode(errors="replace")))
    return done.stdout.decode(errors="replace")


def _time_limit() -> float:
    given = os.environ.get("OPVITALS_HELM_TIMEOUT", "")
    return int(given) if given.isascii() and given.isdigit() and len(given) < 6 else SECONDS


def _offline(files: Files) -> Files:
    """Helm would download what a schema refers to, so such a schema is left out."""
    return {
        path: data
        for path, data in unpacked(files).items()
        if not (path.endswith("values.schema.json") and _REMOTE_REFERENCE.search(data))
    }


def _environment(folder: str) -> dict[str, str]:
    nowhere = os.path.join(folder, "none")
    homes = ("HOME", "USERPROFILE", "HELM_CACHE_HOME", "HELM_CONFIG_HOME", "HELM_DATA_HOME", "HELM_PLUGINS")
    kept = {name: os.environ[name] for name in _KEPT_VARIABLES if name in os.environ}
    isolated = dict.fromkeys((*homes, "KUBECONFIG"), nowhere) | {"HELM_NO_PLUGINS": "1"}
    # Collecting garbage is a third of a short run.
    return kept | isolated | {"GOGC": "400", "GOMAXPROCS": "1"}


def _cause(stderr: str) -> str:
    error = stderr.partition("Error: ")[2] or stderr
    return " ".join(error.partition("Use --debug flag")[0].split()) or "Helm failed without a message"
