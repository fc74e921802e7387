title: Debug logging is on
severity: warning
subject: controller
when: container.env[?name == 'DEBUG']
at: container.env
message: "{name} logs at debug level."
cure: Remove DEBUG.
help: It fills the disk.
