title: Actions Runner Controller
sources:
  - "actions/actions-runner-controller, v0.27.6 and every gha-runner-scale-set tag from 0.7.0: main.go, cmd/githubwebhookserver, cmd/actionsmetricsserver"
  - "actions/actions-runner-controller, v0.27.6 and gha-runner-scale-set 0.7.0 and 0.14.2: Dockerfile (the programs in each image)"
  - "kubernetes-sigs/controller-runtime, v0.14.4, v0.16.3 and v0.23.0: pkg/manager/internal.go, pkg/leaderelection"

# One program is released under two images, each with a version line of its own.
components:
  # The controller starts a listener pod for each scale set, from its own image.
  listener:
    role: agent
    images: &scale-set [actions/gha-runner-scale-set-controller, gha-runner-scale-set-controller]
    argument: ghalistener
  earlier-listener:
    role: agent
    images: *scale-set
    argument: github-runnerscaleset-listener
  scale-set-controller:
    title: Actions runner scale set controller
    images: *scale-set
    oldest: 0.7.0
    newest: 0.14.2
    flagParser: go
    election: &election
      default: false
      switch: {flag: --enable-leader-election}
      fatal: true
      lock: lease
      name: {default: actions-runner-controller, flag: --leader-election-id}
      namespace: {default: (own)}
      lease: {default: 15s}
      renew: {default: 10s}
      retry: {default: 2s}
  github-webhook-server:
    title: Actions Runner Controller webhook server
    role: server
    images: &summerwind [summerwind/actions-runner-controller, actions-runner-controller]
    argument: github-webhook-server
    oldest: 0.27.6
    newest: 0.27.6
  metrics-server:
    title: Actions Runner Controller metrics server
    role: server
    images: *summerwind
    argument: actions-metrics-server
    oldest: 0.27.6
    newest: 0.27.6
  controller:
    title: Actions Runner Controller
    images: *summerwind
    oldest: 0.27.6
    newest: 0.27.6
    flagParser: go
    election: *election
