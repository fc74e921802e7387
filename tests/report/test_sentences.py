import pytest
from harness import SIZED, deployment

SECRETS = "ghcr.io/external-secrets/external-secrets"


@pytest.mark.parametrize(
    ("requests", "says"),
    [
        ("{cpu: '${CORES}'}", "requests no memory, so"),
        ("{memory: '${SIZE}'}", "requests no CPU, so"),
        ("{cpu: lots}", "requests no memory, so"),
        ("{}", "requests no CPU and no memory, so"),
    ],
)
def test_a_message_names_only_the_request_that_is_surely_missing(project, requests, says):
    project.write({"d.yaml": deployment(f"resources: {{requests: {requests}}}")})
    (finding,) = project.scan().of("resources/requests-missing")
    assert says in finding["message"]


def cure(project, reference):
    project.write({"d.yaml": deployment(f"{SIZED}\nargs: [--enable-leader-election]", SECRETS + reference, "secrets")})
    (finding,) = project.scan().of("leader-election/")
    return finding["cure"]


@pytest.mark.parametrize("reference", [f"@sha256:{'0' * 64}", ":main", ""])
def test_a_cure_at_an_unknown_version_warns_that_older_releases_lack_the_flag(project, reference):
    known, unknown = cure(project, ":v2.8.0"), cure(project, reference)
    assert ("--leader-election-renew-deadline" in known, "older" in known.lower()) == (True, False)
    assert "older" in unknown.lower()
