name: opvitals
description: Check Kubernetes controllers for causes of crash loops, and write SARIF.
inputs:
  path:
    description: The file or folder to scan.
    default: .
  fail-on:
    description: The lowest level that fails the step (error, warning, note or never).
    default: warning
  output:
    description: Where the SARIF report is written.
    default: opvitals.sarif
runs:
  using: composite
  steps:
    - shell: bash
      env:
        SCAN_PATH: ${{ inputs.path }}
        FAIL_ON: ${{ inputs.fail-on }}
        OUTPUT: ${{ inputs.output }}
      run: |
        python3 -m venv "$RUNNER_TEMP/opvitals"
        "$RUNNER_TEMP/opvitals/bin/pip" install --quiet "$GITHUB_ACTION_PATH"
        "$RUNNER_TEMP/opvitals/bin/opvitals" scan --format sarif --output "$OUTPUT" --fail-on "$FAIL_ON" -- "$SCAN_PATH"
