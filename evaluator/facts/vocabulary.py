"""Every fact that a rule may read, declared once. Rules and builders are checked against it, and the docs list it."""

from functools import cache

from ..kube.units import CPU, MEMORY, SECONDS
from ..namedtuples import NamedTuple

_NUMBERS = {CPU: CPU, MEMORY: MEMORY, SECONDS: SECONDS, "count": ""}
LOWER = "lower"
DIFFERENT = "different"


class Term(NamedTuple):
    type: str
    unit: str
    worse: str
    """Which change of it makes a finding worse, unless the rule says otherwise."""
    is_optional: bool
    """Whether a subject may lack it, where it does not apply. Lacking any other fact is an error."""
    meaning: str


def _terms(table: str) -> dict[str, Term]:
    """Each row is a name, with ? if it is optional; a type or the unit of a number; and the meaning."""
    terms = {}
    for name, kind, meaning in (line.split(None, 2) for line in table.strip().splitlines()):
        terms[name.rstrip("?")] = Term(
            type="number" if kind in _NUMBERS else kind.replace("releases", "string"),
            unit=_NUMBERS.get(kind, ""),
            worse=LOWER if kind in _NUMBERS or kind == "releases" else DIFFERENT,
            is_optional=name.endswith("?"),
            meaning=meaning,
        )
    return terms


_PROBES = "\n".join(
    f"""{kind}.present       boolean  Whether there is a {kind} probe
        {kind}.timeout       seconds  Its timeout
        {kind}.period        seconds  Its period
        {kind}.failures      count    Its failure threshold
        {kind}.delay         seconds  Its initial delay"""
    for kind in ("liveness", "readiness", "startup")
)
_IDENTITY = _terms("""
    name                   string   The product's or the workload's name
    product                string   The profile's file name, if there is one
    version                string   The version that runs
    chart?                 string   The chart's name, if it comes from one
    operated?              boolean  True if an operator makes it from a custom resource
    image.tag?             string   The image tag, if the values override it
    image.overridden?      boolean  Whether another image runs than the chart's own
    image.stale_digest?    boolean  Whether the chart's digest stays beside a tag of another release
""")
_OBSERVED = """
    observed.workload?         string   With `--observed`, its namespace and workload in the cluster
    observed.pods?             count    Its pods there
    observed.restarts?         count    Their restarts
    observed.ending?           string   How one of them last ended
    observed.crashes?          count    The restarts of those that last exited with an error of their own
    observed.troubled?         boolean  Whether it was killed or evicted, crashed, or answered a probe late
    observed.oom?              string   The evidence of an OOM kill. Unknown if its pods cannot be told from others
    observed.oom_limit?        memory   The limit that it was killed at
    observed.defaulted?        boolean  Whether a LimitRange set that pod's resources
    observed.evicted?          boolean  Whether it was evicted for using more memory than it requests
    observed.cpu?              cpu      The most that it used
    observed.cpu_source?       string   Where that figure is from
    observed.memory?           memory   The most that it used
    observed.memory_source?    string   Where that figure is from
    observed.history?          boolean  Whether its memory is known from more than a sample
    observed.liveness_slow?    string   The evidence that its liveness probe timed out
    observed.liveness_failing? string   The same, or that the probe failed or killed it
    observed.readiness_slow?   string   The evidence that its readiness probe timed out
    observed.start_slow?       string   The evidence that it was not up when a probe that can kill it asked
    observed.probe_kills?      string   The evidence that a probe killed it
    observed.killed_by?        string   That probe: `liveness` or `startup`
    observed.differs?          list     The requests and limits that its pods have otherwise than the files
    observed.unread?           boolean  Whether they have none of those in the values of a chart that is not known
    effective.requests.cpu?    cpu      The files' value, or else its pods'. Null if an autoscaler sets it
    effective.requests.memory? memory   The same
    effective.limits.cpu?      cpu      The same
    effective.limits.memory?   memory   The same
    suggested.cpu?             cpu      A request that follows from the evidence
    suggested.memory?          memory   A request that follows from the evidence
    suggested.cpu_limit?       cpu      A limit that follows from the evidence
    suggested.memory_limit?    memory   A limit that follows from the evidence
    suggested.why?             string   The sentences that say how
""".strip()
_CONTROLLER = _IDENTITY | _terms(f"""
    role                   string   `controller`, or `server` for a product's webhook or API server
    replicas               count    Null for a DaemonSet or a Pod
    host_network           boolean  Whether the pod uses the node's network
    requests.cpu           cpu      In cores; the limit, if only that is set
    requests.memory        memory   In bytes; the limit, if only that is set
    limits.cpu             cpu      In cores
    limits.memory          memory   In bytes
    limits.null?           list     The limits that are written as null, which the API server reads as 0
    floor.cpu              cpu      The least CPU that its profile or the configuration asks for
    floor.memory           memory   The least memory that its profile or the configuration asks for
    floor.documented       boolean  Whether the floor is upstream's own figure
    upstream.cpu?          cpu      The CPU request that upstream suggests
    upstream.memory?       memory   The memory request that upstream suggests
    upstream.memory_limit? memory   The memory limit that upstream suggests
    upstream.where?        string   Where it does so, such as `its README`
    {_PROBES}
    liveness.hang          seconds  The longest hang that it always survives
    startup.allowance      seconds  The time that it always has to start
    health.fault?          string   Why a probe misses the health server: `port`, `loopback` or `off`
    health.certain?        boolean  False if the program may answer the probe on another listener
    health.setting?        string   The flag, variable or key that places that server
    health.address?        string   Where it listens
    health.probes?         list     The kinds of the probes that miss it
    health.asked?          count    The port that they ask, unless a chart's template holds it
    readiness.leader_only? boolean  Whether only the leader passes the readiness probe
    rollout.waits?         boolean  For such a program, whether an update keeps the old leader until a new pod is ready
    library?               string   `controller-runtime`, if its flags or names show that and no timing is written
    election.supported     boolean  False if the binary has no leader election
    election.enabled       boolean  Whether election is on
    election.dropped?      boolean  Whether a list in the values replaced the default that turned it on
    election.fatal?        boolean  Whether losing the lease ends the process
    election.tunable?      boolean  Whether the binary is known to have a setting for its renew deadline
    election.lease?        seconds  The lease duration
    election.renew?        seconds  The renew deadline
    election.retry?        seconds  The retry period
    election.outage?       seconds  The longest API outage that it always survives
    election.failover?     seconds  The longest wait for a new leader after a crash
    election.denied_verbs? list     The verbs on its lock that its ServiceAccount lacks
    lock.name?             string   The name of its lock
    lock.namespace?        string   The namespace of its lock
    lock.name_setting?     string   The flag, variable or values key that sets the name, if there is one
    lock.namespace_setting? string  The same for the namespace
    lock.obstacle?         string   What denies it: verbs, create, name, namespace, subject, overlay, role, chart, key
    lock.allowed?          string   The name, namespace or values key that goes with that
    {_OBSERVED}
""")
_RESOURCE = _terms("""
    name                   string   Its kind and name
    api_version            string   Without the group
    crd.source?            string   Where its CRD is
    crd.served?            list     The API versions that the CRD serves
    crd.in_folder?         boolean  Whether the CRD is only known from a chart's `crds/` folder
    group.written?         string   Its API group, if a product has that group, and has had this kind in another
    group.product?         string   That product
    group.served?          string   The `apiVersion` in which the product has this kind instead
    group.source?          string   The controller or CRD in view that shows which release a cluster has
    group.first?           string   The later release that brings the kind to the written group
    group.last?            string   The last release that had it there
    group.others?          number   How many more resources are written in that group, if no release is in view
""")
_CHART = _terms("""
    name                   string   The product's name
    product                string   The profile's file name
    chart                  string   The chart's name
    deployer               string   `Helm`, `Flux`, `Argo CD`, `Fleet`, `Terraform` or `kustomize`
    version                string   The chart's version
""")

OWN: dict[str, dict[str, Term]] = {
    "controller": _CONTROLLER,
    "quantity": _terms("""
        quantity.name        string   Such as `requests.memory`
        quantity.text        string   As written
        quantity.value       count    As Kubernetes reads it
        quantity.invalid     boolean  Whether the API server refuses it
        quantity.slip        boolean  Whether it is valid but absurd
        quantity.meant       string   What was probably meant
        quantity.correction  string   The same, if writing it is safe
    """),
    "probe": _terms("""
        probe.kind           string   `liveness`, `readiness` or `startup`
        probe.invalid        string   A field whose value the API server refuses
        probe.port_name      string   The port, if it is given by name
        probe.host           string   The host, if one is given
        port_names           list     The container's named ports
    """),
    "timing": _terms("""
        timing.name          string   The flag, variable or key
        timing.text          string   As written
        timing.expected?     string   The format that the binary wants, if this is not in it
        timing.correction?   any      The same timing in that format
        timing.misspelt?     string   How a flag is written so that the binary's parser refuses it or misses it
        timing.unsupported?  string   `flag` or `env`, if this version of the binary does not have it
    """),
    "cut": _terms("""
        cut.setting          string   The fact, such as `limits.memory` or `liveness.hang`
        cut.before           count    Its value in the old revision
        cut.after            count    Its value now, on the line that lowered it
    """),
    "release": _terms("""
        name                 string   The release's name, or else the chart's
        chart?               string   The chart's name
        product              string   The profile's file name
        version              string   The chart's version, as written
        deployer             string   `Helm`, `Flux`, `Argo CD`, `Fleet`, `Terraform` or `kustomize`
    """),
    "setting": _terms("""
        name                 string   The product's name
        chart?               string   The chart's name
        setting.family       string   `resources`, `probes` or `leader-election`
        setting.key          string   A key that is set, and that the chart does not read
        setting.right_key    string   The key that it reads instead, if there is one
    """),
    "installation": _IDENTITY
    | _terms("""
        product?             string   The profile's file name, if there is one
        version?             string   The version that runs
        deployer?            string   `Helm`, `Flux`, `Argo CD`, `Fleet`, `Terraform` or `kustomize`
        crds.in_folder?      boolean  Whether the chart ships its CRDs in `crds/`
        crds.installs?       boolean  Whether this release installs them
        crds.switch?         string   The key that decides that
        crds.upgrades?       boolean  Whether this release upgrades them
        crds.policy?         string   Flux's `spec.upgrade.crds`
        crds.elsewhere?      boolean  Whether something else declares them, or the configuration says so
        crds.exported?       boolean  Whether an export of the cluster holds them
        crds.own?            boolean  Whether the CRDs that it meets are its own chart's
        crds.source?         string   Where the CRDs that it meets are
        crds.release?        releases The releases that they are from
        crds.older?          list     Those from an older minor release, with another schema
        crds.newer?          list     Those from a newer minor release, with another schema
        crds.effect?         string   What fails, if a known break applies
        crds.missing?        list     Those that it needs and that are not there
        crds.unserved?       list     Those that do not serve the API version that it needs
        crds.presumed?       boolean  True if what it needs is read from its chart's roles, since no profile says it
        crds.foreign?        list     Other projects' CRDs that do not serve the API version that it uses
        crds.foreign_absent? list     Other projects' CRDs that it needs, and that the set which it meets lacks
        crds.foreign_late?   list     Those that it looks for only at start, and that a later deployer brings
        crds.foreign_source? string   Where those are
        crds.foreign_effect? string   What fails without them
        crds.foreign_given?  list     Those that it works with, and that something else than a `crds/` folder provides
        crds.mixed_oldest?   string   The oldest CRD, if they are from different releases
        crds.mixed_newest?   string   The newest CRD, if they are from different releases
        crds.moving?         string   The branch that they are taken from, if the controller is pinned
        crds.upgrade_with?   string   Upstream's way to upgrade them
    """),
    "crd": _terms("""
        name                 string   The CRD's name
        source               string   Where it is declared
        applied              boolean  Whether a deployer in view applies it on every upgrade
        in_folder            boolean  Whether it is in a chart's `crds/` folder
        has_controller       boolean  Whether its profiled controller was compared with the export instead
        dropped_versions?    list     The cluster's stored versions that it no longer has
        drops_storage?       boolean  Whether the version that the cluster writes objects in is one of them
        installed.source     string   Where the export is
        installed.present    boolean  Whether the export has it
        installed.lacks?     list     The versions and fields that the installed one lacks
    """),
    "copy": _terms("""
        name                 string   The CRD's name
        form                 string   What ships it: `chart`, `bundle` or `installer`
        source               string   The file in `config/crd` that it is a copy of
        lacks                list     The API versions, fields and allowed values that only the source has
        surplus              list     The fields that only the copy has
        ahead                boolean  Whether those are over twice as many as it lacks, so that it seems the newer one
    """),
    "application": _terms("""
        name                 string   The Application's name
        automated            boolean  Whether Argo CD syncs it by itself
        server_side          boolean  Whether its sync options have `ServerSideApply=true`
        crds.too_large       list     The CRDs that it applies on the client side, and that are too large for that
        crds.source          string   Where the largest is
        crds.kibibytes       number   The size of the largest
    """),
    "overlap": _terms("""
        source               string   One of the two things that install them
        other                string   The other
        crds                 list     The CRDs that both install, with different schemas
        versions?            list     The API versions that only one of them serves
        both_apply           boolean  Whether both write them on an upgrade, which a `crds/` folder does not
        both_reconcile       boolean  Whether a deployer puts each back whenever it differs
        refused              boolean  Whether both are templates, and Helm will not let one of them take them over
        one_cluster          boolean  Whether the files show that they share a cluster. If not, it is only likely
    """),
    "bump": _CHART
    | _terms("""
        previous              string   The chart's version in the old revision
        downgrade             boolean  Whether the version is lower than before
        crds.in_folder?       boolean  Whether the chart ships its CRDs in `crds/`
        crds.installs?        boolean  Whether this release installs them
        crds.switch?          string   The key that decides that
        crds.left?            boolean  Whether nothing in view applies them, so that the cluster keeps the old ones
        crds.older?           list     If so, those whose schema has changed
        crds.absent?          list     The new ones that the cluster will lack
        crds.needed?          list     The CRDs and API versions that it will lack, and that the profile says are needed
        crds.moved?           list     Without a profile, the new stored versions of watched kinds that it will lack
        crds.effect?          string   What fails, if a known break applies
        crds.upgrade_with?    string   Upstream's way to upgrade them
        crds.dropped?         list     If the release applies them, the API versions and fields of `spec` that go
        crds.dropped_storage? list     The versions that go, and that objects were stored in
        crds.stranded?        list     What resources in view use, and the cluster's CRDs will lack
    """),
    "retired": _CHART
    | _terms("""
        keys                 list     The keys, all of one top-level block
        keys.block           string   That block
        keys.refused         boolean  Whether the schema refuses them. If not, they do nothing
        keys.since           string   The version from which that is so, if an older one took them
        keys.lost            list     The resources, probe fields and election settings that they no longer set
        keys.successors      list     The keys that set those now
        keys.hint            string   A sentence that names the nearest keys that the schema takes
    """),
    "image": _terms("""
        name                 string   The controller's name
        product              string   The profile's file name
        version              string   The version of its own image
        previous?            string   With `--since`, the old one, if the image was bumped without its roles
        manifests?           string   The chart or the manifests that it runs in, if they are for another minor release
        manifests.version?   string   The version of the image that those come with
        roles.lack           list     The permissions that go with its version, and that its roles lack
        roles.watched        boolean  Whether it is likely to watch one of those resources when it starts
        roles.needed_since?  string   The version from which it cannot start without them, if its source shows that
        crds.lack?           list     Its own CRDs, each in the API version that it needs and does not get
    """),
    "argument": _terms("""
        name                 string   The controller's name
        product              string   The profile's file name
        version              string   The version of its own image, or its minor release; null if that is not known
        argument.name        string   The feature gate or the flag
        argument.is_gate     boolean  Whether it is a feature gate
        argument.versions    string   The releases that have it, if any do
        argument.others?     list     If none does, the product's other components that have it
        argument.hint?       string   A sentence that names the nearest gates that it has
    """),
    "companion": _terms("""
        companion.missing    string   The second chart, unless something in view may do its job
        companion.since      string   The first version that needs it
        companion.effect     string   What happens without it
    """),
    "unlisted": _terms("""
        name                 string   The CRD's name
        kustomization        string   The file that lists the CRDs beside it
        entry                string   The path by which that would list it
        group_listed         boolean  Whether it lists others of the same API group
        role                 string   A bound role of the project that names the kind, and allows a watch
    """),
    "lock": _terms("""
        lock.rivals          list     The other installations in its cluster that take the same lock
    """),
    "resource": _RESOURCE,
    "field": _terms("""
        field.path           string   A field that the CRD does not know
        field.hint?          string   The nearest fields that it does know
        field.added_in?      string   If the CRD is known from a table, the later release that brings the field
        field.dropped_in?    string   Or the release that dropped it
    """),
    "order": _terms("""
        name                 string   What applies the resources. For a race, what they do not wait for
        units                string   All that apply them, in words. Only a race has several
        deployer             string   The tool that does so
        deployer.assumed     boolean  Whether nothing in view says that Helm installs the chart
        obstacle             string   `dry-run`, `dependency`, `wave`, `templates`, `plan`, or `race`, which may heal
        resources            string   The first few resources
        kinds                list     The kinds of them all
        crd.source           string   What brings their CRDs
        crd.unit?            string   The Kustomization or Application that has that
        second_unit?         string   Another Kustomization of the cluster that applies the same files, and is not stuck
        crd.elsewhere        boolean  Whether something else may bring them, or the configuration says so
    """),
    "input": _terms("""
        problem              string   The kind of problem
        cause                string   What is wrong
    """),
}
MEANINGS = {
    "controller": "One container that runs a control loop, or a profiled product's webhook or API server.",
    "quantity": "One request or limit that is set.",
    "probe": "One probe that is set.",
    "timing": "One election timing or switch that is set on a profiled controller.",
    "lock": "The lock of a controller that elects a leader, joined to the others in its cluster.",
    "cut": "With `--since`, a request, limit, probe timeout or budget, or renew deadline that is lower than before.",
    "release": "A profiled chart with its values.",
    "setting": "A key in the values that the chart ignores.",
    "installation": "A product's controller, joined to the CRDs that it will meet.",
    "crd": "A declared CRD, joined to an export of the cluster.",
    "copy": "A CRD that an operator's repository ships, joined to its source in `config/crd`.",
    "unlisted": "A CRD in an operator's `config/crd` that none of its kustomizations includes.",
    "application": "An Argo CD Application, joined to its CRDs that are near or over the limit of client-side apply.",
    "overlap": "Two releases, addresses or sets of files that install the same CRDs differently.",
    "bump": "With `--since`, a known chart whose release is at another version than before.",
    "retired": "Keys in the values that this version of a known chart refuses or no longer reads.",
    "companion": "A release of a chart that needs a second chart at this version.",
    "image": "A controller whose roles or CRDs lack something that goes with the version of its image.",
    "argument": "A feature gate or a flag that the running version of a controller does not have.",
    "resource": "A custom resource, joined to its CRD.",
    "field": "A field of a custom resource that its CRD does not know.",
    "order": "Custom resources that may be applied before their CRDs, joined to what brings those.",
    "input": "A problem with the input itself.",
}
EXTENDS = {
    "quantity": "controller",
    "probe": "controller",
    "timing": "controller",
    "lock": "controller",
    "cut": "controller",
    "companion": "release",
    "field": "resource",
}
TREES = {
    "controller": ("workload", "container", "values"),
    "installation": ("workload", "container", "values"),
    "release": ("values",),
    "resource": ("object",),
}


@cache
def terms(kind: str) -> dict[str, Term]:
    return OWN[EXTENDS.get(kind, kind)] | OWN[kind]


def trees(kind: str) -> tuple[str, ...]:
    return TREES.get(EXTENDS.get(kind, kind), ())
