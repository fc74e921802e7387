import re

import pytest
from exports import CRASH, OOM, listed, pod, sizes
from harness import crd, deployment, helm_release

LOST = "leader election lost"
STARVED = "resources: {limits: {cpu: 1, memory: 48Mi}}"


def described(name, image="example.com/app:1.0.0"):
    return f"Name:   {name}\nContainers:\n  main:\n    Image:  {image}\n    Last State:  Terminated\n      Reason:  OOMKilled\n"


@pytest.mark.parametrize("before", [0, 1590, 1990, 3590, 50_000])
def test_a_symptom_is_found_anywhere_in_a_long_line(project, before):
    run = project.run("diagnose", "-", stdin=f"starting\n{'.' * before}{LOST}{'.' * 5000}\n")
    assert f"line 2: {LOST}" in run.out
    assert max(map(len, run.out.splitlines())) < 400


def test_a_log_that_is_too_long_is_searched_from_its_end_and_says_so(project):
    filler = f"{'.' * 99}\n" * 21_000
    late, early = (project.run("diagnose", "-", stdin=log).out for log in (filler + LOST, LOST + filler))
    assert f"line 21001: {LOST}" in late
    assert ("No known symptom" in early, "too long" in early) == (True, True)
    assert "too long" not in project.run("diagnose", "-", stdin=LOST).out


@pytest.mark.parametrize(
    ("log", "is_blamed"),
    [
        (described("backup-operator-5f6d7-abcde"), True),
        (described("renamed-5f6d7-abcde", "example.com/backup-operator:1.4.0"), True),
        (described("mail-operator-5f6d7-abcde"), False),
        (described("mail-operator-5f6d7-abcde") + "Annotations:  watched-by: backup-operator\n", False),
        (described("backup-5f6d7-abcde"), False),
        ("2m  Warning  OOMKilled  pod/backup-operator-5f6d7-abcde", True),
        ("2m  Warning  OOMKilled  pod/mail-operator-5f6d7-abcde", False),
        ("Reason: OOMKilled", True),
    ],
)
def test_a_finding_explains_only_a_log_that_may_be_its_controllers(project, log, is_blamed):
    run = project.write({"d.yaml": deployment(STARVED)}).run("diagnose", "-", ".", stdin=log)
    assert (run.code, "d.yaml:13" in run.out, "OOMKilled" in run.out) == (int(is_blamed), is_blamed, True)


def test_a_pod_that_is_not_in_view_is_named(project):
    run = project.write({"d.yaml": deployment(STARVED)}).run("diagnose", "-", ".", stdin=described("mail-0"))
    assert "about mail-0, which is no controller in view" in run.out


@pytest.mark.parametrize(("part", "is_blamed"), [("helm-controller", False), ("source-controller", True)])
def test_one_component_is_not_blamed_for_another_of_its_product(project, part, is_blamed):
    project.write({"source.yaml": deployment(STARVED, "ghcr.io/fluxcd/source-controller:v1.6.0", "source-controller")})
    run = project.run("diagnose", "-", ".", stdin=described(f"{part}-5f6d7-abcde", f"ghcr.io/fluxcd/{part}:v1.6.0"))
    assert ("source.yaml" in run.out) is is_blamed


TIGHT = """\
args: [--leader-elect, --leader-election-id={lock}]
resources: {{limits: {{cpu: 50m, memory: 48Mi}}}}
livenessProbe: {{httpGet: {{path: /healthz, port: {port}}}, timeoutSeconds: 1}}"""
WAITING = "I0710 leaderelection.go:175] attempting to acquire leader lease ops/b1.example.com...\n"


def operators(*names):
    return {
        f"{name}.yaml": deployment(
            TIGHT.format(lock=f"{name[0]}1.example.com", port=8081 + index),
            f"example.com/{name}-operator:1.4.0",
            f"{name}-operator",
        )
        for index, name in enumerate(names)
    }


def blamed(run):
    return set(re.findall(r"(\w+)\.yaml:\d+:\d+: (?:note|warning|error)", run.out))


def webhook(service, error="context deadline exceeded"):
    return f'failed calling webhook "v.example.com": Post "https://{service}.ops.svc:443/validate?timeout=10s": {error}'


@pytest.mark.parametrize(
    ("log", "names"),
    [
        ("failed to renew lease ops/b1.example.com: timed out waiting for the condition", {"backup"}),
        ('"Failed to renew lease" lock="ops/m1.example.com" err="context deadline exceeded"', {"mail"}),
        ('{"msg":"Failed to renew lease","lock":"ops/m1.example.com"}', {"mail"}),
        ("applied backup-operator\nfailed to renew lease ops/m1.example.com: timed out", {"mail"}),
        (f"[pod/mail-operator-6f7d9c8b5-x2x9k/manager] {LOST}", {"mail"}),
        (f"mail-operator-6f7d9c8b5-x2x9k manager {LOST}", {"mail"}),
        (f'User "system:serviceaccount:ops:mail-operator" cannot get resource\n{LOST}', {"mail"}),
        (
            f"panic: {LOST}\ngithub.com/acme/mail-operator/cmd.Run()\ngithub.com/acme/backup-operator/api.New()\n"
            "\t/go/pkg/mod/github.com/acme/backup-operator@v1.4.0/api/new.go:9",
            {"mail"},
        ),
        (f"[pod/mail-operator-6f7d9c8b5-x2x9k/manager] {webhook('backup-operator-webhook-service')}", {"backup"}),
        (webhook("backup-webhook", "connect: connection refused"), {"backup"}),
        ('Liveness probe failed: Get "http://192.0.2.1:8082/healthz": context deadline exceeded', {"mail"}),
        (LOST, {"backup", "mail"}),
    ],
)
def test_a_log_is_tied_to_its_controller(project, log, names):
    assert blamed(project.write(operators("backup", "mail")).run("diagnose", "-", ".", stdin=log)) == names


@pytest.mark.parametrize("names", [("backup",), ("backup", "mail")])
@pytest.mark.parametrize(
    "log",
    [
        "failed to renew lease shop/s1.shop.io: timed out",
        f'User "system:serviceaccount:cert-manager:cert-manager" cannot get resource\n{LOST}',
        f"panic: {LOST}\ngithub.com/kedacore/keda/v2/cmd.Run()",
        webhook("kyverno-svc"),
        described("backup-operator-agent-x2x9k"),
    ],
)
def test_a_stranger_is_said_not_to_be_in_view(project, log, names):
    run = project.write(operators(*names)).run("diagnose", "-", ".", stdin=log)
    assert (run.code, blamed(run), "no controller in view" in run.out) == (0, set(), True)


def test_each_event_is_about_its_own_pod(project):
    log = "2m  Warning  OOMKilled  pod/backup-operator-5f6d7-abcde\n"
    log += "1m  Warning  Unhealthy  pod/mail-operator-5f6d7-abcde  Liveness probe failed: i/o timeout\n"
    run = project.write(operators("backup", "mail")).run("diagnose", "-", ".", stdin=log)
    assert set(re.findall(r"(\w+)\.yaml:\S+ \w+ (\S+)", run.out)) == {
        ("backup", "resources/memory-limit-too-small"),
        ("mail", "probes/liveness-timeout-tight"),
    }


def test_a_log_that_fits_many_gets_their_names_and_no_blame(project):
    run = project.write(operators("backup", "mail", "shop", "queue")).run("diagnose", "-", ".", stdin=LOST)
    assert (blamed(run), "does not say whose" in run.out, "queue-operator" in run.out) == (set(), True, True)


def test_a_webhook_with_a_bad_certificate_is_not_a_starved_one(project):
    log = webhook("backup-operator", "x509: certificate signed by unknown authority")
    assert project.write(operators("backup")).run("diagnose", "-", ".", stdin=log).code == 0


@pytest.mark.parametrize(
    ("log", "is_stuck"),
    [
        (WAITING, True),
        (WAITING + "successfully acquired lease ops/b1.example.com", False),
        (WAITING + 'no matches for kind "Backup"', False),
    ],
)
def test_a_lease_that_is_never_acquired(project, log, is_stuck):
    assert ("leader-election/lock-shared" in project.run("diagnose", "-", stdin=log).out) is is_stuck


@pytest.mark.parametrize(
    ("log", "names"),
    [
        ('no matches for kind "Backup" in version "example.com/v9"', {"old"}),
        ('no matches for kind "Restore" in version "example.com/v9"', set()),
        ('no matches for kind "Backup" in version "velero.io/v1"', set()),
        ('strict decoding error: unknown field "spec.colour"', {"odd"}),
        ('strict decoding error: unknown field "spec.shape"', set()),
        ("Restore/ops/daily dry-run failed: .spec.colour: field not declared in schema", set()),
    ],
)
def test_a_finding_on_a_resource_explains_only_its_own_kind_and_field(project, log, names):
    backup = "apiVersion: example.com/{}\nkind: Backup\nmetadata: {{name: daily}}\nspec: {{{}}}\n"
    project.write(
        {
            "crd.yaml": crd(spec={"type": "object", "properties": {"size": {"type": "integer"}}}),
            "old.yaml": backup.format("v9", ""),
            "odd.yaml": backup.format("v1", "colour: 1"),
        }
    )
    assert blamed(project.run("diagnose", "-", ".", stdin=log)) == names


def exported(project, ended):
    running = {"resources": sizes(limit="48Mi", cpu_limit="50m")}
    mail = pod("mail-operator", image="example.com/mail-operator:1.4.0", **running)
    return project.write(operators("backup", "mail") | {"pods.json": listed(pod(ended=ended, **running), mail)})


@pytest.mark.parametrize("log", [LOST, "starting workers"])
def test_an_export_shows_the_kill_that_the_log_does_not(project, log):
    run = exported(project, OOM).run("diagnose", "-", "backup.yaml", "mail.yaml", "--observed", "pods.json", stdin=log)
    assert (run.code, blamed(run), "warning resources/oom-killed" in run.out) == (1, {"backup"}, True)


def test_an_export_tells_which_controller_restarts(project):
    run = exported(project, CRASH).run("diagnose", "-", ".", "--observed", "pods.json", stdin=LOST)
    assert (blamed(run), "has 5 restarts" in run.out, "opvitals diagnose" in run.out) == ({"backup"}, True, False)


def test_another_controllers_kill_explains_nothing(project):
    log = "failed to renew lease ops/m1.example.com: timed out"
    assert blamed(exported(project, OOM).run("diagnose", "-", ".", "--observed", "pods.json", stdin=log)) == {"mail"}


def test_what_needs_an_export_is_not_said_to_have_been_looked_for(project):
    out = project.write({"d.yaml": deployment()}).run("diagnose", "-", ".", stdin="OOMKilled").out
    assert out.index("memory-limit-too-small") < out.index("add --observed") < out.index("resources/oom-killed")


def test_the_only_controller_in_view_is_taken_to_be_meant(project):
    assert (
        "Findings that would explain it" in project.write(operators("backup")).run("diagnose", "-", ".", stdin=LOST).out
    )


@pytest.mark.parametrize(
    ("crds", "log", "is_blamed"),
    [
        ("1.0.8", 'no matches for kind "NodePool" in version "karpenter.sh/v1"', False),
        ("1.0.8", 'no matches for kind "NodeOverlay" in version "karpenter.sh/v1alpha1"', True),
        ("0.37.0", 'no matches for kind "NodePool" in version "karpenter.sh/v1"', True),
        ("1.0.8", 'NodeClaim.karpenter.sh "a" is invalid: spec.nodeClassRef.group: Required value', True),
    ],
)
def test_older_crds_do_not_explain_a_missing_kind_that_they_serve(project, crds, log, is_blamed):
    controller = deployment(image="public.ecr.aws/karpenter/controller:1.8.0")
    project.write({"crds.yaml": helm_release("", "karpenter-crd", crds), "controller.yaml": controller})
    assert project.scan().of("crd/older-than-controller")
    run = project.run("diagnose", "-", ".", stdin=log)
    assert bool(re.search(r"controller\.yaml:\d+:\d+: \w+ crd/older-than-controller", run.out)) is is_blamed
