title: An election flag is written in a way that the binary refuses
severity: error
subject: timing
when: timing.misspelt
at: timing.text
message: "{name} is given {timing.name} {timing.misspelt}. It exits at start."
cure: Write it as --flag=value, with true or false for a switch.
fix: {timing.text: timing.correction}
help: >-
  Each item of args is one argument, so a flag and its value need an equals sign or two items. Go's parsers take 1, t and
  true for a switch, and their opposites, but not yes or on. spf13/pflag also needs two dashes before a long name. This is
  only reported where the profile says which parser the binary has.
symptoms: ['unknown shorthand flag', 'invalid boolean value', 'strconv\.ParseBool: parsing']
references: [https://pkg.go.dev/flag, https://github.com/spf13/pflag]
example: |
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: cert-manager}
  spec:
    template:
      spec:
        containers:
          - name: controller
            image: quay.io/jetstack/cert-manager-controller:v1.18.2
            args:
              - --leader-election-lease-duration 120s
cases:
  - {expect: fail, line: 11, says: --leader-election-lease-duration=120s}
  - {expect: pass, edit: ["duration 120s", "duration=120s"]}
  - {expect: fail, says: one dash, edit: ["--leader-election-lease-duration ", "-leader-election-lease-duration="]}
  - {expect: fail, says: --leader-elect=true, edit: ["election-lease-duration 120s", "elect=yes"]}
  - {expect: pass, edit: ["election-lease-duration 120s", "elect=T"]}
