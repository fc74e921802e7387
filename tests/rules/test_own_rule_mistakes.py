import pytest
from harness import ROOT, SIZED, deployment, karpenter, karpenter_values

RULE = {"title": "t", "severity": "warning", "subject": "controller", "when": "", "message": "m", "help": "h"}
SHORT = "leader-election/renew-deadline-short"
PROFILE = (ROOT / "examples/own-policies/profiles/tenant-operator.yaml").read_text()


def with_rule(project, when, **more):
    """`when` is on line 4, and the first of `more` on line 7."""
    return project.write({"p/rules/our/rule.yaml": RULE | {"when": when} | more})


def verdict(project, *arguments):
    report = project.scan("--policies", "p", *arguments)
    return "reported" if report.of("our/") else "undecided" if "our/rule" in report.undecided else "passed"


def refusal(project):
    run = project.run("scan", "--policies", "p", "d.yaml")
    assert (run.code, run.out) == (2, "")
    return run.err


@pytest.mark.parametrize(
    ("let", "line"),
    [
        ({"a": "replicas", "params": "params"}, 9),
        ({"a": "a"}, 8),
        ({"a": "b", "b": "a"}, 8),
    ],
)
def test_a_let_that_would_read_itself_is_refused_at_its_line(project, let, line):
    with_rule(project, "replicas > `0`", let=let).write({"d.yaml": deployment()})
    assert refusal(project).startswith(f"opvitals: p/rules/our/rule.yaml:{line}: ")


@pytest.mark.parametrize(("replicas", "expected"), [(3, "reported"), (1, "passed"), ("${N}", "undecided")])
def test_a_let_that_is_named_like_a_fact_reads_the_fact(project, replicas, expected):
    with_rule(project, "replicas == `6`", let={"replicas": "multiply(replicas, `2`)"})
    assert verdict(project.write({"d.yaml": deployment(replicas=replicas)})) == expected


def test_a_let_may_read_the_one_before_it(project):
    with_rule(project, "b == `4`", let={"a": "add(replicas, `1`)", "b": "multiply(a, a)"})
    assert verdict(project.write({"d.yaml": deployment()})) == "reported"


@pytest.mark.parametrize("when", ["container.args[1:3:0]", "length(container.env[?name].value[::0]) > `0`"])
def test_an_expression_that_can_never_run_is_refused_at_its_line(project, when):
    with_rule(project, when).write({"d.yaml": deployment("args: [a]\nenv: [{name: a, value: b}]")})
    assert refusal(project).startswith("opvitals: p/rules/our/rule.yaml:4: ")


@pytest.mark.parametrize(
    "when",
    [
        "ceil(to_number('inf')) > `1`",
        "length(container.missing) > `1`",
        "sort(container.args)[0] == 'x'",
        "max_by(container.env, &value).name == 'x'",
        "matches(name, container.args[0])",
        "contains(name, replicas)",
        "container.args[0] > container.args[1]",
    ],
)
def test_data_that_an_expression_cannot_take_is_no_crash(project, when):
    with_rule(project, when).write(
        {"d.yaml": deployment(f"{SIZED}\nargs: ['(', 1]\nenv: [{{name: a, value: b}}, {{name: c, value: 1}}]")}
    )
    run = project.run("scan", "--policies", "p", "d.yaml")
    assert run.code == 0 or run.err.startswith("opvitals: p/rules/our/rule.yaml:")


def test_a_slice_with_a_step(project):
    with_rule(project, "container.args[::-1] | [0] == 'b'")
    assert verdict(project.write({"d.yaml": deployment("args: [a, b]")})) == "reported"


@pytest.mark.parametrize(
    ("when", "more"), [("matches(name, '^(a|a)+$')", {}), ("slow", {"let": {"slow": "matches(name, '^(a|aa)+$')"}})]
)
def test_a_pattern_that_backtracks_without_end_names_its_rule(project, when, more):
    with_rule(project, when, **more).write({"d.yaml": deployment(name=f"{'a' * 54}-operator")})
    assert refusal(project).startswith("opvitals: p/rules/our/rule.yaml:")


@pytest.mark.parametrize(
    ("minimum", "is_reported"),
    [("2m", True), ("1m30s", True), ("1h", True), (90, True), ("0.5m", False), ("30000ms", False)],
)
def test_a_time_parameter_is_a_time_in_any_unit(project, minimum, is_reported):
    flags = "args: [--leader-elect, --leader-elect-lease-duration=60s, --leader-elect-renew-deadline=45s]"
    project.write({".opvitals.yaml": {"version": 1, "rules": {SHORT: {"params": {"minimum": minimum}}}}})
    assert bool(project.write({"d.yaml": deployment(flags)}).scan().of(SHORT)) is is_reported


@pytest.mark.parametrize("minimum", ["64Mi", "soon", [30], "1d"])
def test_a_parameter_of_another_kind_is_refused(project, minimum):
    project.write({".opvitals.yaml": {"version": 1, "rules": {SHORT: {"params": {"minimum": minimum}}}}})
    run = project.write({"d.yaml": deployment()}).run("scan")
    assert (run.code, run.err.startswith("opvitals: .opvitals.yaml:5: ")) == (2, True)


@pytest.mark.parametrize(
    ("when", "let", "expected"),
    [
        ("liveness.period < params.least", {}, "reported"),
        ("period < params.least", {"period": "liveness.period"}, "reported"),
        ("requests.cpu < params.least", {}, "passed"),
    ],
)
def test_m_is_minutes_or_millicores_by_the_fact_that_it_meets(project, when, let, expected):
    with_rule(project, when, params={"least": "2m"}, let=let)
    assert verdict(project.write({"d.yaml": deployment(f"{SIZED}\nlivenessProbe: {{periodSeconds: 20}}")})) == expected


@pytest.mark.parametrize(
    ("when", "container", "expected"),
    [
        ("contains(container.args, '-v')", "args: [-v]", "reported"),
        ("contains(container.args, '-v')", "args: [-q]", "passed"),
        ("contains(container.args, '-v')", "args: ['${FLAG}']", "undecided"),
        ("container.imagePullPolicy != 'Always'", "imagePullPolicy: ${POLICY}", "undecided"),
        ("container.imagePullPolicy != 'Always'", "imagePullPolicy: Never\nargs: ['${FLAG}']", "reported"),
        ("container.env[?name == 'TRACE']", "env: [{name: '${NAME}'}]", "undecided"),
        ("workload.spec.template.spec.containers[0].args[0] == '-v'", "args: ['${FLAG}']", "undecided"),
    ],
)
def test_raw_data_with_a_variable_is_undecided(project, when, container, expected):
    assert verdict(with_rule(project, when).write({"d.yaml": deployment(container)})) == expected


@pytest.mark.parametrize(
    "when",
    [
        "!(container.env[?name == 'TRACE'])",
        "!(container.securityContext)",
        "!(workload.spec.template.spec.tolerations)",
    ],
)
def test_what_a_profile_does_not_model_is_undecided_for_values(project, when):
    with_rule(project, when).write({"d.yaml": karpenter("1.8.0"), "karpenter-values.yaml": karpenter_values(2)})
    assert (verdict(project, "d.yaml"), verdict(project, "karpenter-values.yaml")) == ("reported", "undecided")


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        (".probe.timeoutSeconds", ".probes.timeoutSeconds"),
        (".probe.timeoutSeconds", ".probe.timeoutSecond"),
        (".replicas", ".replicsa"),
    ],
)
def test_a_misspelt_values_path_in_a_profile_fails_its_test(project, right, wrong):
    assert project.write({"p/profiles/a.yaml": PROFILE}).run("test", "p").code == 0
    run = project.write({"p/profiles/a.yaml": PROFILE.replace(right, wrong)}).run("test", "p")
    line = PROFILE[: PROFILE.index(right)].count("\n") + 1
    assert (run.code, run.out.startswith(f"p/profiles/a.yaml:{line}: ")) == (1, True)
