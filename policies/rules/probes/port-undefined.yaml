title: A probe names a port that the container does not have
severity: error
subject: probe
when: probe.port_name && !contains(port_names, probe.port_name)
at: probe.port_name
message: The {probe.kind} probe of {name} is aimed at the port {probe.port_name}, which the container does not declare, so the probe can never succeed.
cure:
  - {text: "Use the port's number, or one of the container's names: {port_names}.", when: port_names}
  - {text: "Use the port's number, or declare the name under ports.", when: "!port_names"}
help: The API server accepts any port name in a probe. The kubelet looks it up only among the ports of the same container.
symptoms: ['probe errored.*(strconv.Atoi|port .* not found)']
example: |
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: backup-operator}
  spec:
    template:
      spec:
        serviceAccountName: backup-operator
        containers:
          - name: manager
            image: registry.example.com/backup-operator:1.4.0
            ports: [{name: health, containerPort: 8081}]
            readinessProbe:
              httpGet: {path: /readyz, port: http}
cases:
  - {expect: fail, line: 13, says: "names: health"}
  - {expect: pass, edit: ["port: http", "port: health"]}
  - {expect: pass, edit: ["port: http", "port: 8081"]}
  - {expect: undecided, edit: ["name: health", "name: '${PORT}'"]}
