"""What is kept of an export. No record has room for a pod's variables or arguments, or for the text of a message."""

from collections.abc import Mapping

from ..namedtuples import NamedTuple

TIMED_OUT = "timed out"
REFUSED = "was refused"
FAILED = "failed"
KILLED = "killed it"


class Ending(NamedTuple):
    """How a container last ended."""

    reason: str
    exit_code: int
    day: str


class Instance(NamedTuple):
    """One container of one pod."""

    name: str
    image: str
    resources: Mapping[str, float]
    """By the names of our facts, such as `limits.memory`."""
    probes: Mapping[str, float]
    """Likewise, such as `liveness.timeout`. Only what the pod states."""
    restarts: int
    ending: Ending | None


class Pod(NamedTuple):
    namespace: str
    name: str
    workload: str
    kind: str
    """Of its workload."""
    labels: Mapping[str, str]
    account: str
    is_resized: bool
    """Whether an autoscaler set its resources."""
    is_defaulted: bool
    """Whether a LimitRange did."""
    is_over: bool
    """Whether it was evicted or has finished, so that it shows the past."""
    containers: list[Instance]
    export: str = ""
    """The file that it is in."""


class Whose(NamedTuple):
    """Of a container. A source names its pod or its workload, and perhaps no namespace."""

    namespace: str
    container: str
    pod: str = ""
    workload: str = ""


class ProbeFailure(NamedTuple):
    whose: Whose
    probe: str
    """`liveness`, `readiness` or `startup`."""
    outcome: str
    times: int
    event: str
    """Its name, by which an event that is exported twice counts once."""


class Use(NamedTuple):
    """Of CPU in cores, or of memory in bytes."""

    whose: Whose
    unit: str
    amount: float
    source: str
    """In words that can follow the amount."""
    is_history: bool = False
    is_eviction: bool = False


class OomKill(NamedTuple):
    """One that a report from history tells of."""

    whose: Whose
    limit: float


Record = Pod | ProbeFailure | Use | OomKill


class Observed(NamedTuple):
    """All that is known of one container of one workload."""

    namespace: str
    workload: str
    container: str
    pods: list[tuple[Pod, Instance]]
    failures: list[ProbeFailure]
    uses: list[Use]
    kills: list[OomKill]

    @property
    def title(self) -> str:
        return f"{self.namespace}/{self.workload}".lstrip("/")


class Cluster(NamedTuple):
    """The exports of one cluster, joined."""

    name: str
    """Empty for those on the command line."""
    paths: tuple[str, ...]
    containers: list[Observed]
