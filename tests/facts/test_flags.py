import pytest
from harness import AWX, SIZED, deployment

MISSPELT, UNPARSABLE = "leader-election/flag-misspelt", "leader-election/value-unparsable"
GO = "registry.k8s.io/sig-storage/csi-attacher:v4.8.0"
KEDA, LEASE = "ghcr.io/kedacore/keda:2.17.0", "KEDA_OPERATOR_LEADER_ELECTION_LEASE_DURATION"


def misspelt(project, settings, image=AWX):
    return project.write({"d.yaml": deployment(f"{SIZED}\n{settings}", image)}).scan().of(MISSPELT)


@pytest.mark.parametrize(
    ("image", "wrong", "right"),
    [
        (AWX, "--leader-elect=on", "--leader-elect=true"),
        (AWX, "--leader-elect=No", "--leader-elect=false"),
        (AWX, "--enable-leader-election=yes", "--enable-leader-election=true"),
        (AWX, "-leader-elect", "--leader-elect"),
        (AWX, "-leader-elect-renew-deadline=9s", "--leader-elect-renew-deadline=9s"),
        (AWX, "--leader-elect-lease-duration 2m", "--leader-elect-lease-duration=2m"),
        (AWX, "--leader-elect true", "--leader-elect=true"),
        (GO, "--leader-election=off", "--leader-election=false"),
        (GO, "-leader-election-lease-duration 2m", "--leader-election-lease-duration=2m"),
    ],
)
def test_what_the_parser_refuses_is_an_error_with_the_right_spelling(project, image, wrong, right):
    (finding,) = misspelt(project, f"args: ['{wrong}']", image)
    assert (finding["level"], finding["line"], right in finding["cure"]) == ("error", 14, True)
    assert misspelt(project, f"args: ['{right}']", image) == []


@pytest.mark.parametrize(
    ("value", "is_refused"),
    [("1", False), ("F", False), ("True", False), ("tRUE", True), ("", True), ('"true"', True), ("${ON}", False)],
)
def test_a_switch_takes_only_gos_booleans(project, value, is_refused):
    assert bool(misspelt(project, f"args: ['--leader-elect={value}']")) is is_refused


@pytest.mark.parametrize(("image", "is_refused"), [(AWX, True), (GO, False), ("example.com/a-operator:1", False)])
def test_one_dash_is_wrong_only_for_pflag(project, image, is_refused):
    flag = "-leader-election" if image == GO else "-leader-elect"
    assert bool(misspelt(project, f"args: [{flag}]", image)) is is_refused


@pytest.mark.parametrize(
    ("settings", "is_refused"),
    [
        ("command: [/manager, --leader-elect-lease-duration 2m]", True),
        ("args: [--leader-elect-lease-duration, 2m]", False),
        ("command: [sh, -c, exec /manager --leader-elect-lease-duration 2m]", False),
        ("command: [sh, -c, exec /manager --leader-elect=yes]", True),
        ("args: ['--leader-elect=$(ON)']\nenv: [{name: 'ON', value: 'yes'}]", True),
        ("args: ['--leader-elect=$(ON)']\nenv: [{name: 'ON', value: 'true'}]", False),
        ("args: ['--leader-elect --leader-elect-lease-duration=2m']", True),
    ],
)
def test_arguments_are_judged_as_the_binary_gets_them(project, settings, is_refused):
    assert bool(misspelt(project, settings)) is is_refused


@pytest.mark.parametrize(
    ("before", "value", "after", "lease"),
    [
        ("{name: T, value: 90s}", "$(T)", "", 90),
        ("{name: T, value: '2'}", "$(T)m", "", 120),
        ("{name: S, value: 90s}, {name: T, value: $(S)}", "$(T)", "", 90),
        ("{name: T, value: 30s}, {name: T, value: 90s}", "$(T)", "", 90),
        ("{name: T, valueFrom: {secretKeyRef: {name: a, key: b}}}", "$(T)", "", "unknown"),
        ("{name: T, value: '90'}", "$(T)", "", "refused"),
        ("{name: T, value: 90s}", "$$(T)", "", "refused"),
        ("", "$(T)", "{name: T, value: 90s}", "refused"),
    ],
)
def test_a_variable_is_expanded_from_those_before_it(project, before, value, after, lease):
    env = ", ".join(filter(None, [before, f"{{name: {LEASE}, value: {value}}}", after]))
    project.write({"d.yaml": deployment(f"args: [--leader-elect]\nenv: [{env}]", KEDA)})
    assert ("refused" if project.scan().of(UNPARSABLE) else project.facts()["election.lease"]) == lease
