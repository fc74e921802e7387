name: opvitals
description: Check Kubernetes controllers for causes of crash loops. Writes SARIF and the job summary.
inputs:
  path:
    description: The file or folder to scan.
    default: .
  since:
    description: A git revision. Only what changed since then can fail the step. The checkout must hold it.
    default: ""
  fail-on:
    description: The lowest level that fails the step (error, warning, note or never).
    default: warning
  output:
    description: Where the SARIF report is written.
    default: opvitals.sarif
  summary:
    description: Whether to write the job summary (true or false).
    default: "true"
  args:
    description: Further options of `opvitals scan`, split at white space. Quotes group words, and nothing is expanded.
    default: ""
outputs:
  markdown:
    description: The path of the report in Markdown, for a pull request comment. Empty if there is no report.
    value: ${{ steps.scan.outputs.markdown }}
runs:
  using: composite
  steps:
    - id: scan
      shell: bash
      # Inputs reach the script only as variables, so that none is ever read as shell code.
      env:
        SCAN_PATH: ${{ inputs.path }}
        SINCE: ${{ inputs.since }}
        FAIL_ON: ${{ inputs.fail-on }}
        OUTPUT: ${{ inputs.output }}
        SUMMARY: ${{ inputs.summary }}
        ARGS: ${{ inputs.args }}
      run: |
        # This has to run in macOS's bash 3.2 and in Git Bash. With -I, Python imports nothing from the checkout.
        export PYTHONUTF8=1
        python=
        for candidate in python3 python; do
          if "$candidate" -I -c 'import sys; sys.exit(sys.version_info < (3, 10))' >/dev/null 2>&1; then
            python=$candidate
            break
          fi
        done
        if [ -z "$python" ]; then
          echo "::error::opvitals needs Python 3.10 or newer. Add actions/setup-python before this step."
          exit 2
        fi

        work=$(mktemp -d "${RUNNER_TEMP//\\//}/opvitals.XXXXXX")
        split='
        import os, shlex, sys
        words = shlex.shlex(os.environ.get("ARGS", ""), posix=True)
        words.whitespace_split, words.commenters, words.escape = True, "", ""
        sys.stdout.buffer.write(b"".join(word.encode() + b"\0" for word in words))
        '
        if ! "$python" -I -c "$split" >"$work/args" 2>/dev/null; then
          echo "::error::The input args of opvitals has a quote that is not closed."
          exit 2
        fi
        options=(--fail-on "$FAIL_ON")
        while IFS= read -r -d '' word; do options+=("$word"); done <"$work/args"
        if [ -n "$SINCE" ]; then options+=("--since=$SINCE"); fi

        "$python" -I -m venv "$work/venv"
        scripts=$work/venv/bin
        if [ -d "$work/venv/Scripts" ]; then scripts=$work/venv/Scripts; fi
        "$scripts/python" -I -m pip install --quiet --disable-pip-version-check "$GITHUB_ACTION_PATH"

        status=0
        "$scripts/opvitals" scan "${options[@]}" --format sarif "--output=$OUTPUT" -- "$SCAN_PATH" || status=$?
        # The same scan again, whose messages and exit code are those above.
        report=$work/opvitals.md
        "$scripts/opvitals" scan "${options[@]}" --format markdown "--output=$report" -- "$SCAN_PATH" >/dev/null 2>&1 || true
        if [ -s "$report" ]; then
          echo "markdown=$report" >>"${GITHUB_OUTPUT:-/dev/null}"
          if [ "$SUMMARY" != false ]; then cat "$report" >>"${GITHUB_STEP_SUMMARY:-/dev/null}"; fi
        fi
        exit "$status"
