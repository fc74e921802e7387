# Three of our rules for conftest: missing requests, a small CPU request, and a tight liveness timeout.
package main

containers contains container if {
	input.kind == "Deployment"
	some container in input.spec.template.spec.containers
	"--leader-elect" in container.args
}

deny contains sprintf("%s has no CPU request", [input.metadata.name]) if {
	some container in containers
	not container.resources.requests.cpu
}

deny contains sprintf("%s requests too little CPU", [input.metadata.name]) if {
	some container in containers
	units.parse(container.resources.requests.cpu) < 0.1
}

deny contains sprintf("%s has a tight liveness timeout", [input.metadata.name]) if {
	some container in containers
	object.get(container.livenessProbe, "timeoutSeconds", 1) < 3
}
