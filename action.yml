name: hygiene
description: Annotate the whitespace faults and malformed regexes on a pull request's own lines.
branding: {icon: check-circle, color: green}

inputs:
  verify:
    description: With `true`, add the table of `hygiene verify` for the pull request to the job's summary.
    default: "false"
  strict:
    description: With `true`, fail on warnings too.
    default: "false"
  select:
    description: The rules or groups to run, separated by commas, in place of those of the settings.
    default: ""
  all:
    description: With `true`, check every tracked file in a pull request too, as on any other event.
    default: "false"

runs:
  using: composite
  steps:
    - name: Install hygiene
      shell: bash
      run: VENV="$RUNNER_TEMP/hygiene-venv" "$GITHUB_ACTION_PATH/scripts/setup"

    - name: Keep hygiene's cache between jobs
      if: inputs.all == 'true' || !github.base_ref
      uses: actions/cache@v4
      with:
        path: ${{ runner.temp }}/hygiene-cache
        key: hygiene-${{ runner.os }}-${{ github.sha }}
        restore-keys: hygiene-${{ runner.os }}-

    - name: Run hygiene
      shell: bash
      env:
        INPUT_VERIFY: ${{ inputs.verify }}
        INPUT_STRICT: ${{ inputs.strict }}
        INPUT_SELECT: ${{ inputs.select }}
        INPUT_ALL: ${{ inputs.all }}
      run: VENV="$RUNNER_TEMP/hygiene-venv" "$GITHUB_ACTION_PATH/scripts/action"
