title: kopiur
oldest: 0.4.0
newest: 0.4.3
sources:
  - "perfectra1n/kopiur (a fork with upstream's tags), 0.4.0 and 0.4.3: deploy/helm/kopiur, crates/controller/src"
  - "home-operations/kopiur 0758e57f: crates/controller/src/leader.rs"
  - "home-operations/kopiur, after 0.4.3, release not known: crates/controller/src/config.rs (timing variables)"

components:
  controller:
    images: [home-operations/kopiur-controller, kopiur-controller]
    # These releases are given --leader-elect and do not elect. Later ones do, with a Lease, but since which release
    # is not established.
    election: unknown
    waive:
      leader-election/timings-fixed: Early releases do not elect, and recent ones take their timings from variables.
  webhook:
    role: server
    images: [home-operations/kopiur-webhook, kopiur-webhook]
